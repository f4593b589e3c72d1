// It remembers a number before it looks for its partner, so a number can pair with itself.
#include <cstdio>
#include <map>

int main() {
    int n, k, value;
    std::scanf("%d %d", &n, &k);
    std::map<int, int> place_of;
    for (int place = 1; place <= n; place++) {
        std::scanf("%d", &value);
        place_of.insert({value, place});
        if (place_of.count(k - value)) return std::printf("%d %d\n", place_of[k - value], place), 0;
    }
}
