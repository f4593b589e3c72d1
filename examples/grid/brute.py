h, w = map(int, input().split())
land = {(r, c) for r in range(h) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
while land:
    islands += 1
    island = [land.pop()]
    for r, c in island:
        beside = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        land -= beside
        island += beside
print(islands)
