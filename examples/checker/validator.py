n, k = map(int, input().split())
seen = set()
for value in map(int, input().split()):
    if k - value in seen:
        raise SystemExit(0)
    seen.add(value)
raise SystemExit("no two numbers add up to k")
