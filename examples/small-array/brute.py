n, m = map(int, input().split())
ends = [int(word) for _ in range(m) for word in input().split()]
print(max(ends.count(vertex) for vertex in range(1, n + 1)))
