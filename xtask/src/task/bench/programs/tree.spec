n
repeat n - 1: u v
1 <= n <= 10^6
1 <= u, v <= n
tree(u, v)
