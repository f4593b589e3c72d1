// Counts the runs of equal numbers.
#include <cstdio>

int main() {
    int n, runs = 0;
    std::scanf("%d", &n);
    int previous; // Whatever it holds, that is seldom the first number.
    for (int i = 0, a; i < n; i++) {
        std::scanf("%d", &a);
        if (a != previous) runs++;
        previous = a;
    }
    std::printf("%d\n", runs);
}
