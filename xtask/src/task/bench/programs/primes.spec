n
a[n]
1 <= n <= 2*10^6
2 <= a <= 10^9
prime(a)
