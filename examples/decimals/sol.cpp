// It rounds down, although a double may hold a little less than the price.
#include <cstdio>

int main() {
    int n;
    long long cents = 0;
    double price;
    for (std::scanf("%d", &n); n--;) {
        std::scanf("%lf", &price);
        cents += static_cast<long long>(price * 100);
    }
    std::printf("%lld\n", cents);
}
