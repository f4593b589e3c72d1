t
cases t: n
1 <= t <= 10
1 <= n <= 10^5
