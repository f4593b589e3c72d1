"""Accepts any order of the positions in which the numbers do not fall."""
import sys

n, *a = map(int, open(sys.argv[1]).read().split())
order = list(map(int, open(sys.argv[2]).read().split()))
assert sorted(order) == list(range(1, n + 1)), "each position must come once"
assert [a[i - 1] for i in order] == sorted(a), "the numbers fall somewhere"
