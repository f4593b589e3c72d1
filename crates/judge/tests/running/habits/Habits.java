import java.io.*;
import java.util.*;

/** Has the habit that its argument names. Each habit prints the number that it reads. */
public class Habits {
    static List<Integer> seen = new ArrayList<>();

    static int read() {
        return new Scanner(System.in).nextInt();
    }

    static int descend(int depth) {
        return depth == 0 ? read() : descend(depth - 1);
    }

    static void exitPastFinally() {
        try {
            System.out.println(read());
            System.exit(0);
        } finally {
            System.out.println("never");
        }
    }

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "static":
                seen.add(read());
                System.out.println(seen);
                break;
            case "exit":
                System.out.println(read());
                System.exit(0);
                System.out.println("never");
                break;
            case "finally":
                exitPastFinally();
                break;
            case "thread":
                new Thread(null, () -> {
                    System.out.println(descend(100000));
                    System.exit(0);
                }, "deep", 1 << 28).start();
                break;
            case "joined":
                Thread worker = new Thread(() -> {
                    System.out.println(read());
                    System.exit(0);
                });
                worker.start();
                worker.join();
                System.out.println("never");
                break;
            case "descriptor":
                InputStream in = new FileInputStream(FileDescriptor.in);
                OutputStream out = new FileOutputStream(FileDescriptor.out);
                for (int next; (next = in.read()) >= 0; ) out.write(next);
                in.close();
                out.close();
                break;
            case "closed":
                PrintWriter writer = new PrintWriter(System.out);
                writer.println(read());
                writer.close();
                break;
            case "replaced":
                System.out.println(read());
                System.setOut(new PrintStream(new ByteArrayOutputStream()));
                break;
            case "locale":
                System.out.printf("%d %.1f%n", read(), 0.5);
                Locale.setDefault(Locale.GERMANY);
                break;
        }
    }
}
