# Print any two different places whose numbers add up to k.
# The statement promises that there are two. validator.py keeps that promise.
n k
a[n]
2 <= n <= 2*10^5
1 <= a, k <= 10^9
