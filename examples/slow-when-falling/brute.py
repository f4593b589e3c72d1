n = int(input())
p = list(map(int, input().split()))
print(*(next((later for later in p[i:] if later > p[i]), 0) for i in range(n)))
