from math import gcd

for _ in range(int(input())):
    n = int(input())
    print(sum(gcd(a, b) == 1 for a in range(1, n + 1) for b in range(1, n + 1)))
