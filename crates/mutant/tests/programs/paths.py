# For each case, prints the least sum of a route of jumps by 1 or 2, and the number of all routes.
LIMIT = 100005
ways = [1] + [0] * LIMIT


def main():
    for _ in range(int(input())):
        n = int(input())
        best = [0] + [float("inf")] * n
        for i, cost in enumerate(map(int, input().split()), 1):
            ways[i] = 0
            for back in range(1, 3):
                if back > i:
                    continue
                best[i] = min(best[i], best[i - back] + cost * cost)
                ways[i] = (ways[i] + ways[i - back]) % (10**9 + 7)
        print(best[n] * 2 // 2, ways[n])


if __name__ == "__main__":
    main()
