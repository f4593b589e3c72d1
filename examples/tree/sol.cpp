// It assumes that the longest path goes through vertex 1.
#include <algorithm>
#include <cstdio>
#include <vector>

std::vector<int> neighbours[200001];

int height(int u, int parent) {
    int highest = 0;
    for (int v : neighbours[u])
        if (v != parent) highest = std::max(highest, 1 + height(v, u));
    return highest;
}

int main() {
    int n, u, v;
    for (std::scanf("%d", &n); --n;) {
        std::scanf("%d %d", &u, &v);
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    std::vector<int> branches = {0, 0};
    for (int child : neighbours[1]) branches.push_back(1 + height(child, 1));
    std::sort(branches.rbegin(), branches.rend());
    std::printf("%d\n", branches[0] + branches[1]);
}
