package dev.heddle.internal.query.jit;

import dev.heddle.Entity;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.command.Recorder;
import dev.heddle.internal.query.RowCursor;
import dev.heddle.internal.run.StableRandom;
import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Writes what {@link InliningDirective} asks of the compiler, in the format of JEP 165. */
final class DirectiveText {
    /** How the JVM prints the methods that the first of the two directives applies to. */
    static final String LOOPS = Type.getInternalName(RowLoopTemplate.class);

    /**
     * These are long, and would use up a loop's room for inlining: the constructors of tables and their like, and
     * direct spawns and despawns.
     */
    private static final List<String> NEVER =
            List.of("dev/heddle/internal/storage/*.<init>", "dev/heddle/internal/world/DirectWorld.*spawn");

    private DirectiveText() {}

    /**
     * One directive for Heddle's loops, and one for users' classes if there are any.
     *
     * @param callers the internal names of the top-level classes that hold systems' code
     * @param records the internal names of the records that are kept in columns
     */
    static String of(Collection<String> callers, Collection<String> records) {
        List<String> everywhere = new ArrayList<>(patterns(
                HandleTemplate.class,
                QueryTemplate.class,
                MessageWriterTemplate.class,
                RowCursor.class,
                BoundRow.class,
                BoundIterator.class,
                StableRandom.class,
                SplitStore.class,
                Entity.class));
        Stream.of(Row.class, Read.class, Write.class)
                .forEach(first -> everywhere.add("*.*(" + first.descriptorString()));
        // These take a command's entity and array apart.
        Stream.of("insert", "remove", "despawn")
                .forEach(method -> everywhere.add(Type.getInternalName(Recorder.class) + "." + method));
        // In a rare branch the compiler would call these, and so allocate their entity or row.
        everywhere.addAll(
                List.of(Type.getInternalName(Keys.class) + ".idOf", "dev/heddle/internal/query/Cursor.requireLive"));
        // The compiler can take any of these for unused, if it compiles a loop early. The loop then allocates its
        // records for good.
        everywhere.addAll(List.of("*.<init>", "java/lang/invoke/DirectMethodHandle.*"));
        // The space module's loops over neighbours have cursors and handles too.
        everywhere.addAll(List.of(
                "dev/heddle/space/Neighbour*.*",
                "dev/heddle/space/Nearby.*",
                "dev/heddle/space/Cells.*",
                "*.*(Ldev/heddle/space/Neighbour;"));
        // Kotlin hands most records to a null check.
        everywhere.add("kotlin/jvm/internal/Intrinsics.checkNotNull*");
        for (String record : records) {
            // Besides its own methods: static helpers, and Kotlin's extension functions and companion objects.
            everywhere.addAll(List.of(record + ".*", "*.*(L" + record + ";", record + "$Companion.*"));
        }

        List<String> loops = patterns(RowLoopTemplate.class, MessageLoopTemplate.class);
        List<String> inLoops = Stream.of(everywhere, loops, List.of("*.accept", "*.apply", "*.*lambda$*"))
                .flatMap(List::stream)
                .toList();
        List<String> users = callers.stream()
                .flatMap(name -> Stream.of(name + ".*", name + "$*.*"))
                .toList();
        return "[" + (users.isEmpty() ? "" : directive(users, everywhere) + ", ") + directive(loops, inLoops) + "]";
    }

    private static String directive(List<String> matches, List<String> inlined) {
        return "{match: [\"" + String.join("\", \"", matches) + "\"], c2: {inline: [\"-" + String.join("\", \"-", NEVER)
                + "\", \"+" + String.join("\", \"+", inlined) + "\"]}}";
    }

    /** All methods of some classes, and of the hidden classes that are named after them. */
    private static List<String> patterns(Class<?>... types) {
        return Stream.of(types).map(type -> Type.getInternalName(type) + "*.*").toList();
    }
}
