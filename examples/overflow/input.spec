# Print the average, rounded down.
n
a[n]
1 <= n <= 10
0 <= a <= 10^18
