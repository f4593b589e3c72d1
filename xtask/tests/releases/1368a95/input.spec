# Print the largest number of each case.
t
cases t:
    n
    a[n]
1 ≤ t ≤ 10
1 <= n <= 2×10⁵, |a| <= 10^9
total(n) <= 200,000
