// For each case, prints the least sum of a route of jumps by 1 or 2, and the number of all routes.
#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
using namespace std;
using ll = long long;
const int N = 100005, MOD = 1e9 + 7;
const ll INF = 1e18;
int ways[N];

int main() {
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        assert(n >= 1);
        vector<ll> best(n + 1, INF);
        memset(ways, 0, sizeof(int) * (n + 1));
        best[0] = 0, ways[0] = 1;
        for (int i = 1; i <= n; i++) {
            int cost;
            cin >> cost;
            rep(back, 2) {
                if (i - back < 1) continue;
                best[i] = min(best[i], best[i - back - 1] + 1LL * cost * cost);
                ways[i] = (ways[i] + ways[i - back - 1]) % MOD;
            }
        }
#ifdef LOCAL
        cerr << (n < 5);
#endif
        cout << best[n] << ' ' << ways[n] << '\n';
    }
}
