for _ in range(int(input())):
    input()
    print(max(0, *map(int, input().split())))
