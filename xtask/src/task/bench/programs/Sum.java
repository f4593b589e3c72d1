import java.util.Scanner;

/** Prints the sum of n numbers. */
public class Sum {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        long sum = 0;
        for (int left = input.nextInt(); left > 0; left--) sum += input.nextLong();
        System.out.println(sum);
    }
}
