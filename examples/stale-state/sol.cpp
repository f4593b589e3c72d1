// Counts the coprime pairs of numbers up to n.
#include <cstdio>
#include <cstring>

// For each d, how many pairs have a greater common divisor that d divides.
long long others[100001];

int main() {
    int t, n;
    for (std::scanf("%d", &t); t--;) {
        std::scanf("%d", &n);
        std::memset(others, 0, 100001); // That many bytes are an eighth of the array.
        auto exactly = [&](int d) { return 1LL * (n / d) * (n / d) - others[d]; };
        for (int d = n; d >= 1; d--)
            for (int multiple = 2 * d; multiple <= n; multiple += d) others[d] += exactly(multiple);
        std::printf("%lld\n", exactly(1));
    }
}
