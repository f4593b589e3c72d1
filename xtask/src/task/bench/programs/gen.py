"""Prints ten numbers, from the seed in its argument."""
import random
import sys

random.seed(int(sys.argv[1]))
print(10)
print(*(random.randrange(10**9) for _ in range(10)))
