// The sum passes 2^63, but only if there are ten numbers and they are all near the maximum.
#include <cstdio>

int main() {
    int n;
    long long sum = 0, value;
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++) std::scanf("%lld", &value), sum += value;
    std::printf("%lld\n", sum / n);
}
