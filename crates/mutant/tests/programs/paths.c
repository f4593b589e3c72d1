/* For each case, prints the least sum of a route of jumps by 1 or 2, and the number of all routes. */
#include <limits.h>
#include <stdio.h>
#define N 100005
long long best[N];
int ways[100005];

int main(void) {
    int t, n, i, back, cost;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%d", &n)) {
        ways[0] = 1;
        for (i = 1; i <= n; i++) {
            scanf("%d", &cost);
            best[i] = LLONG_MAX;
            ways[i] = 0;
            for (back = 1; back <= 2 && back <= i; back++) {
                long long sum = best[i - back] + (long long)cost * cost;
                if (sum < best[i]) best[i] = sum;
                ways[i] += ways[i - back];
                ways[i] %= 1000000007;
            }
        }
        printf("%lld %d\n", best[n], ways[n]);
    }
    return 0;
}
