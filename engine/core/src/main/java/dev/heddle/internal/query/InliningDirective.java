package dev.heddle.internal.query;

import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.column.SplitStore;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Asks HotSpot to inline a row loop's body, whatever its size. Left alone it stops at about three calls of handles.
 *
 * <p>The request is a compiler directive (JEP 165) that applies only to Heddle's own loop methods. It goes through the JVM's
 * diagnostic command, which reads it from a file. Where any of that is missing or refused, loops are slower and nothing else
 * changes.
 */
public final class InliningDirective {
    /** The system property that turns the directive off, if it is "false". */
    private static final String SWITCH = "dev.heddle.inlineLoops";

    private static final String LOOPS = pattern(RowLoopTemplate.class);

    /** Set in a JVM that has the directive. The JVM takes only 50, so a copy of Heddle that is loaded later must not add it again. */
    private static final String MARK = SWITCH + ".added:" + RowLoopTemplate.class.getName();

    private static final boolean IN_FORCE = install();

    private InliningDirective() {}

    /** The first call adds the directive. It takes a while, so building an app makes it. */
    public static boolean isInForce() {
        return IN_FORCE;
    }

    private static boolean install() {
        try {
            if ("false".equals(System.getProperty(SWITCH))) {
                return false;
            }
            if (System.getProperty(MARK) == null) {
                add(text());
                System.setProperty(MARK, "true");
            }
            return true;
        } catch (IOException | JMException | RuntimeException | LinkageError unavailable) {
            System.getLogger("dev.heddle")
                    .log(System.Logger.Level.DEBUG, "Large loop bodies will not be inlined.", unavailable);
            return false;
        }
    }

    private static String text() {
        Stream<String> bodies = Stream.of("*.accept", "*.*lambda$*");
        Stream<String> helpers =
                Stream.of(Row.class, Read.class, Write.class).map(first -> "*.*(" + first.descriptorString());
        Stream<String> engine = Stream.of(
                        RowLoopTemplate.class,
                        HandleTemplate.class,
                        QueryTemplate.class,
                        RowCursor.class,
                        BoundRow.class,
                        StableRandom.class,
                        SplitStore.class)
                .map(InliningDirective::pattern);
        String inline = Stream.of(bodies, helpers, engine)
                .flatMap(patterns -> patterns)
                .collect(Collectors.joining("\", \"+", "\"+", "\""));
        return "[{match: \"" + LOOPS + "\", c2: {inline: [" + inline + "]}}]";
    }

    /** All methods of a class, and of the hidden classes that are named after it. */
    private static String pattern(Class<?> type) {
        return type.getName().replace('.', '/') + "*.*";
    }

    private static void add(String directive) throws IOException, JMException {
        // Files.createTempFile would start SecureRandom, which takes longer than all the rest.
        Path file = Path.of(
                System.getProperty("java.io.tmpdir"),
                "heddle-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".json");
        Files.writeString(file, directive, StandardOpenOption.CREATE_NEW);
        try {
            Object answer = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {"\"" + file + "\""}},
                            new String[] {String[].class.getName()});
            if (!String.valueOf(answer).startsWith("1 compiler directives added")) {
                throw new JMException(String.valueOf(answer));
            }
        } finally {
            Files.delete(file);
        }
    }
}
