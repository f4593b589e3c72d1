// It climbs from each vertex to the root. That is quick on a random tree, but not on a path.
#include <cstdio>
#include <vector>

std::vector<int> neighbours[200001];
int parent[200001];

void hang(int u) {
    for (int v : neighbours[u])
        if (v != parent[u]) parent[v] = u, hang(v);
}

int main() {
    int n, u, v;
    std::scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        std::scanf("%d %d", &u, &v);
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    hang(1);
    long long sum = 0;
    for (int start = 1; start <= n; start++)
        for (u = start; u != 1; u = parent[u]) sum++;
    std::printf("%lld\n", sum);
}
