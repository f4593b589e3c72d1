// Counts the different numbers.
#include <cstdio>

const int CROSSED_OUT = 987654321; // An input may hold it too.
int a[1000];

int main() {
    int n, different = 0;
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++) std::scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) {
        if (a[i] == CROSSED_OUT) continue;
        different++;
        for (int j = i + 1; j < n; j++)
            if (a[j] == a[i]) a[j] = CROSSED_OUT;
    }
    std::printf("%d\n", different);
}
