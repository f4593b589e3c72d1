s
1 <= |s| <= 2*10^5
s in "ab"
