# Count the islands: groups of "#" that touch along a side.
h w
g[h][w]
1 <= h, w <= 1000
g in ".#"
