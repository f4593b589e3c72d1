// Dijkstra's algorithm, but a vertex keeps the first distance that it gets.
#include <cstdio>
#include <queue>
#include <vector>

std::vector<std::pair<int, int>> edges[100001];

int main() {
    int n, m, u, v, w;
    for (std::scanf("%d %d", &n, &m); m--;) {
        std::scanf("%d %d %d", &u, &v, &w);
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, -1);
    std::priority_queue<std::pair<long long, int>> nearest;
    for (nearest.push({distance[1] = 0, 1}); !nearest.empty();) {
        const int from = nearest.top().second;
        nearest.pop();
        for (auto [to, length] : edges[from]) {
            if (distance[to] >= 0) continue;
            distance[to] = distance[from] + length;
            nearest.push({-distance[to], to});
        }
    }
    std::printf("%lld\n", distance[n]);
}
