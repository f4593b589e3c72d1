# Print the sum of the prices, in cents.
n
price[n]
1 <= n <= 10^5
0 <= price <= 1000
decimals(price) = 2
