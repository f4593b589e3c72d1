// Prints the largest sum of k numbers in a row.
#include <iostream>
#include <vector>

int main() {
    int n, k;
    std::cin >> n >> k;
    std::vector<int> a(n);
    long long best = 0;
    int sum = 0;
    for (int i = 0; i < n; i++) {
        std::cin >> a[i];
        sum += a[i];
        if (i >= k) sum -= a[i - k];
        if (i >= k - 1 && sum > best) best = sum;
    }
    std::cout << best << '\n';
}
