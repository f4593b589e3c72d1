// It updates the Fenwick tree but not the array, so a second change of one place goes wrong.
#include <cstdio>

int n, q;
long long a[200001], tree[200001];

void add(int at, long long amount) {
    for (; at <= n; at += at & -at) tree[at] += amount;
}

long long prefix(int at) { return at ? tree[at] + prefix(at & (at - 1)) : 0; }

int main() {
    std::scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) std::scanf("%lld", a + i), add(i, a[i]);
    for (int kind, first, second; q--;) {
        std::scanf("%d %d %d", &kind, &first, &second);
        if (kind == 1) add(first, second - a[first]);
        else std::printf("%lld\n", prefix(second) - prefix(first - 1));
    }
}
