s, p = input(), input()
print(sum(s.startswith(p, start) for start in range(len(s))))
