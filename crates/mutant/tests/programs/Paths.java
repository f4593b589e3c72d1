// For each case, prints the least sum of a route of jumps by 1 or 2, and the number of all routes.
import java.util.*;

public class Paths {
    static final int N = 100_005;
    static int[] ways = new int[N];

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int t = in.nextInt(); t > 0; t--) {
            int n = in.nextInt();
            long[] best = new long[n + 1];
            Arrays.fill(best, 1, n + 1, Long.MAX_VALUE);
            ways[0] = 1;
            for (int i = 1; i <= n; i++) {
                int cost = in.nextInt();
                ways[i] = 0;
                for (int back = 1; back <= 2; back++) {
                    if (back > i) continue;
                    best[i] = Math.min(best[i], best[i - back] + (long) cost * cost);
                    ways[i] = (ways[i] + ways[i - back]) % 1_000_000_007;
                }
            }
            System.out.println(best[n] + " " + ways[n]);
        }
    }
}
