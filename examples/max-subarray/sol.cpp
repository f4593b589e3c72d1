// Maximum sum of a non-empty subarray. This solution has a bug.
#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = -1e18, sum = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        std::cin >> value;
        sum += value;
        best = std::max(best, sum);
        if (value < 0) sum = 0;
    }
    std::cout << best << '\n';
}
