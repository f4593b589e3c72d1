n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
distance = [float("inf")] * (n + 1)
distance[1] = 0
for _ in range(n):
    for u, v, w in edges:
        distance[u] = min(distance[u], distance[v] + w)
        distance[v] = min(distance[v], distance[u] + w)
print(distance[n])
