// It walks right from each number. That is quick on a random permutation, but not on a falling one.
#include <cstdio>

int p[200001];

int main() {
    int n;
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++) std::scanf("%d", p + i);
    for (int i = 0; i < n; i++) {
        int next = i;
        while (next < n && p[next] <= p[i]) next++;
        std::printf("%d ", p[next]);
    }
}
