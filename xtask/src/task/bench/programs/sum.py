"""Prints the sum of n numbers."""
input()
print(sum(map(int, input().split())))
