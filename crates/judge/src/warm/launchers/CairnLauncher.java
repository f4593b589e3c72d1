import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Locale;

/**
 * Runs a program many times in one JVM. Each run loads the classes anew, which resets their static
 * fields. ../host.rs describes the messages.
 *
 * <p>The arguments are the folder of classes, and the name of the main one.
 */
public final class CairnLauncher {
    /** The program sees these in place of the fields of FileDescriptor. */
    public static FileDescriptor in, out, err;

    private static final int REQUEST_BYTES = 1 << 16;
    /** How long other threads may take to end after System.exit. */
    private static final int PATIENCE_MILLIS = 1000;

    private static final Thread MAIN = Thread.currentThread();

    private static CairnClasses classes;
    private static Closeable[] streams;
    private static volatile boolean hasExited;
    private static volatile int exitCode;

    public static void main(String[] arguments) throws Exception {
        try {
            classes = new CairnClasses(Paths.get(arguments[0]));
            Thread.setDefaultUncaughtExceptionHandler(CairnLauncher::print);
            InputStream requests = new FileInputStream(FileDescriptor.in);
            OutputStream reports = new FileOutputStream(FileDescriptor.out);
            byte[] request = new byte[REQUEST_BYTES];
            for (int length; (length = requests.read(request)) > 0; ) {
                String text = new String(request, 0, length - 1, StandardCharsets.UTF_8);
                run(arguments[1], text.split("\0", -1));
                // Time and memory are the whole JVM's, and are measured from outside.
                reports.write((((exitCode & 255) << 8) + " 0 0").getBytes(StandardCharsets.UTF_8));
            }
        } finally {
            giveUp();
        }
    }

    /**
     * The program calls this in place of System.exit. It ends the thread by throwing, and
     * closes the streams so that no other thread can print any more.
     */
    public static void exit(int code) throws IOException {
        Error unwinding = new Error();
        if (classes.mayCatch(unwinding)) giveUp();
        if (!hasExited) exitCode = code;
        hasExited = true;
        closeStreams();
        throw unwinding;
    }

    private static void run(String mainClass, String[] words) throws Exception {
        Locale locale = Locale.getDefault();
        Locale display = Locale.getDefault(Locale.Category.DISPLAY);
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        hasExited = false;
        exitCode = 0;
        openStreams(words);

        ClassLoader loader = classes.newLoader();
        Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        MAIN.setContextClassLoader(loader);
        invoke(main, Arrays.copyOfRange(words, 3, words.length));
        Thread.interrupted();
        awaitThreads();

        closeStreams();
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        Locale.setDefault(Locale.Category.FORMAT, format);
    }

    private static void invoke(Method main, String[] arguments) {
        try {
            main.invoke(null, (Object) arguments);
        } catch (Throwable thrown) {
            if (!hasExited) exitCode = 1;
            print(MAIN, thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
        }
    }

    private static void print(Thread thread, Throwable uncaught) {
        if (hasExited) return;
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        uncaught.printStackTrace();
    }

    /** A thread that the JVM would not have waited for cannot be stopped, and ends this launcher. */
    private static void awaitThreads() throws InterruptedException {
        for (Thread[] two = new Thread[2]; Thread.enumerate(two) > 1; ) {
            Thread other = two[two[0] == MAIN ? 1 : 0];
            boolean isAbandoned = hasExited;
            if (other.isDaemon()) giveUp();
            other.join(PATIENCE_MILLIS);
            if (isAbandoned && other.isAlive()) giveUp();
        }
    }

    private static void openStreams(String[] paths) throws IOException {
        FileInputStream stdin = new FileInputStream(paths[0]);
        FileOutputStream stdout = new FileOutputStream(paths[1]);
        FileOutputStream stderr = new FileOutputStream(paths[2]);
        streams = new Closeable[] {stdin, stdout, stderr};
        in = stdin.getFD();
        out = stdout.getFD();
        err = stderr.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true));
    }

    private static void closeStreams() throws IOException {
        for (Closeable stream : streams) stream.close();
    }

    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }
}
