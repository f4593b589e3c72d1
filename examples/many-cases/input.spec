# For each case, count the different values.
t
cases t:
    n
    a[n]
1 <= t <= 10^4
1 <= n <= 2*10^5
1 <= a <= n
total(n) <= 2*10^5
