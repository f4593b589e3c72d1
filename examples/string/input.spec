# Count the places where p occurs in s.
s
p
s, p in "a-z"
1 <= |p| <= |s| <= 10^6
