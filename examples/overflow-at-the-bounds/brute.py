s = input()
print(sum(s[i] == s[j] for j in range(len(s)) for i in range(j)))
