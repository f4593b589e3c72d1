# Print the number of edges on the longest path.
n
repeat n - 1: u v
1 <= n <= 2*10^5
1 <= u, v <= n
tree(u, v)
