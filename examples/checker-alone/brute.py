input()
a = list(map(int, input().split()))
left = set(range(len(a)))
while left:
    least = min(left, key=lambda i: a[i])
    left.remove(least)
    print(least + 1)
