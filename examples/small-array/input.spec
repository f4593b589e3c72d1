n m
repeat m: u v
2 <= n <= 10^5
1 <= m <= 10^5
1 <= u, v <= n
u != v
