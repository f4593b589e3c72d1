n k                    # The first line contains two integers n and k (1 ≤ k ≤ n ≤ 2×10^5)
a[n]                   # The second line contains n integers a_1, …, a_n (|a_i| ≤ 10^9)

1 <= k <= n <= 2*10^5  # 1 ≤ k ≤ n ≤ 2×10^5
|a| <= 10^9            # |a_i| ≤ 10^9
