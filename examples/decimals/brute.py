input()
print(sum(int(price.replace(".", "")) for price in input().split()))
