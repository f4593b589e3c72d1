# Query 1 sets a[p] to x. Query 2 asks for the sum from a[l] to a[r].
n q
a[n]
repeat q, one of:
    1 p x
    2 l r
1 <= n, q <= 2*10^5
|a|, |x| <= 10^9
1 <= p <= n
1 <= l <= r <= n
