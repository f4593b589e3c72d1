import sys

n, k, *a = map(int, open(sys.argv[1]).read().split())
places = open(sys.argv[2]).read().split()
assert len(places) == 2 and all(place.isdigit() for place in places), "expected two places"
i, j = map(int, places)
assert 1 <= i <= n and 1 <= j <= n and i != j, "expected two different places from 1 to n"
assert a[i - 1] + a[j - 1] == k, "the two numbers do not add up to k"
