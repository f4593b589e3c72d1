// It clears one entry too few, so a case can see what an earlier one left behind.
#include <algorithm>
#include <cstdio>

bool seen[200001];

int main() {
    int cases, n, value;
    for (std::scanf("%d", &cases); cases--;) {
        std::scanf("%d", &n);
        std::fill(seen, seen + n, false);
        int different = 0;
        for (int i = 0; i < n; i++) {
            std::scanf("%d", &value);
            different += !seen[value];
            seen[value] = true;
        }
        std::printf("%d\n", different);
    }
}
