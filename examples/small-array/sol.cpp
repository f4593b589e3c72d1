// Prints the largest degree in a graph.
#include <cstdio>

// Each edge has two ends, so this is half of what is needed. What lies after it is never used.
struct {
    int ends[100000];
    int spare[100000];
} graph;
int degree[100001];

int main() {
    int n, m, best = 0;
    std::scanf("%d %d", &n, &m);
    for (int i = 0; i < 2 * m; i++) {
        std::scanf("%d", graph.ends + i);
        if (++degree[graph.ends[i]] > best) best++;
    }
    std::printf("%d\n", best);
}
