for _ in range(int(input())):
    input()
    print(max(map(int, input().split())))
