# For each number, print the next larger one to its right, or 0.
n
p[n]
1 <= n <= 2*10^5
permutation(p)
