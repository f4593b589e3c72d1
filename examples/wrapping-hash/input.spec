s
t
1 <= |s|, |t| <= 10^5
s, t in "a-z"
