package dev.heddle.internal.query.jit;

import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.query.RowCursor;
import dev.heddle.internal.run.StableRandom;
import dev.heddle.internal.storage.Table;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Asks HotSpot to inline a row loop's body, whatever its size. Left alone it stops at about three calls of handles.
 *
 * <p>The request is a compiler directive (JEP 165) that applies only to Heddle's own loop methods. Where the JVM lacks
 * or refuses that, loops are slower and nothing else changes.
 */
public final class InliningDirective {
    /** The system property that turns the directive off, if it is "false". */
    private static final String SWITCH = "dev.heddle.inlineLoops";

    private static final String LOOPS = pattern(RowLoopTemplate.class);

    /**
     * Set in a JVM that has the directive. The JVM takes only 50, so a copy of Heddle that is loaded later must not add
     * it again.
     */
    private static final String MARK = SWITCH + ".added:" + RowLoopTemplate.class.getName();

    private static final boolean IN_FORCE = install();

    private InliningDirective() {}

    /** Has this class initialised. That takes a while, so it happens as an app is built and not in a frame. */
    public static void prepare() {}

    static boolean isInForce() {
        return IN_FORCE;
    }

    private static boolean install() {
        try {
            if ("false".equals(System.getProperty(SWITCH))) {
                return false;
            }
            if (System.getProperty(MARK) == null) {
                CompilerDirectives.add(text());
                System.setProperty(MARK, "true");
            }
            return true;
        } catch (Exception | LinkageError unavailable) {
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
        // JDK 25 can take these for cold when a loop is compiled early, and then allocates every record for good.
        Stream<String> seemCold =
                Stream.of("java/lang/invoke/DirectMethodHandle.*", Type.getInternalName(Table.class) + ".store");
        String inline = Stream.of(bodies, helpers, engine, seemCold)
                .flatMap(patterns -> patterns)
                .collect(Collectors.joining("\", \"+", "\"+", "\""));
        return "[{match: \"" + LOOPS + "\", c2: {inline: [" + inline + "]}}]";
    }

    /** All methods of a class, and of the hidden classes that are named after it. */
    private static String pattern(Class<?> type) {
        return Type.getInternalName(type) + "*.*";
    }
}
