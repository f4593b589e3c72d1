# Print the sum of the distances from vertex 1 to all the others.
n
repeat n - 1: u v
1 <= n <= 2*10^5
1 <= u, v <= n
tree(u, v)
