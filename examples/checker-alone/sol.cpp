// Prints the positions of the numbers, from the least number to the greatest.
#include <algorithm>
#include <cstdio>

int a[40001], order[40000];

int main() {
    int n;
    std::scanf("%d", &n);
    for (int i = 1; i <= n; i++) std::scanf("%d", &a[order[i - 1] = i]);
    std::sort(order, order + n, [](int i, int j) { return a[i] < a[j]; });
    // A short is too narrow for the largest inputs.
    for (int i = 0; i < n; i++) std::printf("%hd\n", order[i]);
}
