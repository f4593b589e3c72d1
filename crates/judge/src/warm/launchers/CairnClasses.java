import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A program's classes, changed to use CairnLauncher for System.exit and the standard streams. */
final class CairnClasses {
    /** A class that names one of these may change the JVM for later runs, or see past the launcher. */
    private static final Pattern CANNOT_HOST = Pattern.compile(
        "addShutdownHook|exec|setAccessible|(set|clear)Propert(y|ies)|setSecurityManager|console"
            + "|parallel(Stream)?|get(System)?Resource.*|setDaemon|(sun|jdk|javax|/dev|/proc)/.*"
            + "|java/(lang|io)/IO|inheritedChannel"
            + "|java/.*(Process|UncaughtException|ForkJoin|Completable|TimeZone|logging|management).*");
    private static final Pattern REDIRECTED =
        Pattern.compile("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out|err)");
    private static final Pattern CATCHES_ERRORS = Pattern.compile("java/lang/(Throwable|Error)");

    /** The kinds of constant in a class file. */
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, FIELD = 9,
        METHOD = 10, HANDLE = 15, METHOD_TYPE = 16;
    private static final int FIRST_CONSTANT = 10;

    private final Map<String, byte[]> classes = new HashMap<>();
    /** The methods with a `finally`, or a `catch` that takes an Error, as `Class.method`. */
    private final Set<String> catchers = new HashSet<>();

    CairnClasses(Path folder) throws IOException {
        for (Path path : (Iterable<Path>) Files.walk(folder)::iterator) {
            if (path.toString().endsWith(".class")) new ClassFile(Files.readAllBytes(path)).add();
        }
    }

    ClassLoader newLoader() {
        return new ClassLoader() {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] code = classes.get(name);
                if (code == null) return super.loadClass(name, resolve);
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, code, 0, code.length);
            }
        };
    }

    /** Whether any of the program's code could run while `error` unwinds the stack. */
    boolean mayCatch(Error error) {
        StackTraceElement[] frames = error.getStackTrace();
        for (StackTraceElement frame : frames) {
            if (catchers.contains(frame.getClassName() + "." + frame.getMethodName())) return true;
        }
        // A long trace is cut short, and its missing part could hold anything.
        String first = frames[frames.length - 1].getClassName();
        boolean isWhole = first.equals("java.lang.Thread") || first.equals("CairnLauncher");
        return !isWhole && !catchers.isEmpty();
    }

    private final class ClassFile {
        private final ByteBuffer bytes;
        /** Where each constant starts, just after its kind. */
        private final int[] starts;

        ClassFile(byte[] content) {
            bytes = ByteBuffer.wrap(content);
            skip(FIRST_CONSTANT - 2);
            starts = new int[bytes.getChar()];
            for (int index = 1; index < starts.length; index++) {
                int kind = bytes.get();
                starts[index] = bytes.position();
                if (kind == TEXT) skip(bytes.getChar());
                else if (kind == CLASS || kind == STRING || kind == METHOD_TYPE) skip(2);
                else if (kind == HANDLE) skip(3);
                else if (kind != LONG && kind != DOUBLE) skip(4);
                else {
                    skip(8);
                    index++;
                }
            }
        }

        void add() throws IOException {
            byte[] code = redirected(bytes.position());
            skip(2);
            String name = nameOf(bytes.getChar()).replace('/', '.');
            classes.put(name, code);
            skip(2);
            skip(2 * bytes.getChar());
            readMembers(name); // The fields.
            readMembers(name); // The methods.
        }

        /** The class with two more constants, which name the launcher, and with uses of them. */
        private byte[] redirected(int constantsEnd) throws IOException {
            int launcher = starts.length + 1;
            for (int index = 1; index < starts.length; index++) {
                int start = starts[index], kind = start == 0 ? 0 : bytes.get(start - 1);
                if (kind == TEXT && CANNOT_HOST.matcher(text(index)).matches()) {
                    throw new UnsupportedOperationException(text(index));
                }
                if (kind != FIELD && kind != METHOD) continue;
                String member = nameOf(bytes.getChar(start)) + "." + nameOf(bytes.getChar(start + 2));
                if (REDIRECTED.matcher(member).matches()) bytes.putChar(start, (char) launcher);
            }
            bytes.putChar(FIRST_CONSTANT - 2, (char) (launcher + 1));

            ByteArrayOutputStream code = new ByteArrayOutputStream();
            DataOutputStream writer = new DataOutputStream(code);
            writer.write(bytes.array(), 0, constantsEnd);
            writer.write(TEXT);
            writer.writeUTF(CairnLauncher.class.getName());
            writer.write(CLASS);
            writer.writeChar(launcher - 1);
            writer.write(bytes.array(), constantsEnd, bytes.limit() - constantsEnd);
            return code.toByteArray();
        }

        private void readMembers(String owner) {
            for (int members = bytes.getChar(); members > 0; members--) {
                skip(2);
                String member = owner + "." + text(bytes.getChar());
                skip(2);
                for (int attributes = bytes.getChar(); attributes > 0; attributes--) {
                    boolean isCode = text(bytes.getChar()).equals("Code");
                    int end = bytes.getInt() + bytes.position();
                    if (isCode && catchesErrors()) catchers.add(member);
                    bytes.position(end);
                }
            }
        }

        private boolean catchesErrors() {
            skip(4);
            skip(bytes.getInt());
            for (int handlers = bytes.getChar(); handlers > 0; handlers--) {
                skip(6);
                int caught = bytes.getChar();
                if (caught == 0 || CATCHES_ERRORS.matcher(nameOf(caught)).matches()) return true;
            }
            return false;
        }

        /** The text that a constant for a class, or for a member's name and type, points to. */
        private String nameOf(int index) {
            return text(bytes.getChar(starts[index]));
        }

        private String text(int index) {
            int start = starts[index];
            return new String(bytes.array(), start + 2, bytes.getChar(start), StandardCharsets.UTF_8);
        }

        private void skip(int length) {
            bytes.position(bytes.position() + length);
        }
    }
}
