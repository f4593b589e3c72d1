// Counts the different numbers.
#include <cstdio>
#include <unordered_set>

int main() {
    int n;
    std::scanf("%d", &n);
    std::unordered_set<int> seen; // A number is its own hash, so an input can fill one bucket.
    for (int i = 0, a; i < n; i++) {
        std::scanf("%d", &a);
        seen.insert(a);
    }
    std::printf("%zu\n", seen.size());
}
