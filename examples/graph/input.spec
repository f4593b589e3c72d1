# Print the length of the shortest path from vertex 1 to vertex n.
n m
repeat m: u v w
2 <= n <= 10^5
n-1 <= m <= 2*10^5
1 <= u, v <= n
1 <= w <= 10^9
connected(u, v)
simple(u, v)
