"""The validator: exits with 0 only on an input that the problem allows."""
import sys

first, second = sys.stdin.read().splitlines()
values = list(map(int, second.split()))
assert 1 <= int(first) == len(values) <= 200
assert all(abs(value) <= 1000 for value in values)
