from itertools import groupby

input()
print(len(list(groupby(input().split()))))
