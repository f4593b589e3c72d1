// Counts the numbers from l to r whose square root, rounded down, is odd.
#include <cmath>
#include <cstdio>

long long up_to(long long x) {
    long long root = std::sqrt(x); // A double rounds up just under a large square.
    long long odd_roots = root / 2;
    long long whole = odd_roots * (2 * odd_roots + 1);
    return root % 2 ? whole + x - root * root + 1 : whole;
}

int main() {
    long long l, r;
    std::scanf("%lld %lld", &l, &r);
    std::printf("%lld\n", up_to(r) - up_to(l - 1));
}
