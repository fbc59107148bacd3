package dev.heddle.internal.query.jit;

import dev.heddle.World;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.Shape;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Asks HotSpot to inline a loop's body and the handles that it uses, whatever their size. Left alone it stops at about
 * three calls of handles, and then allocates every record that they read.
 *
 * <p>The request is a compiler directive (JEP 165). It applies to Heddle's own loops, and to the classes in which
 * users' systems are written, for their {@code for} loops and lookups. Where the JVM lacks or refuses it, loops are
 * slower and nothing else changes.
 *
 * <p>Adding the first takes a tenth of a second or more, and the JVM takes only 50 in all. So classes are only noted as
 * apps are built, and are added together once loops have run for a while, but well before the compiler turns to them.
 * Ahead of that moment, a thread of its own starts the JVM's management beans, which are the slow part. Heddle's own
 * loops run in shared code until then, and never wait. A user's method has no such stand-in, so its {@code for} loop or
 * lookup does wait. All state is the JVM's, not an app's, and the class's lock guards it.
 */
public final class InliningDirective {
    /** What the profiler says of the directive. */
    public enum Status {
        IN_FORCE,
        NOT_NEEDED_YET,
        SWITCHED_OFF,
        UNAVAILABLE,
        /** The program has added one of its own for all methods, and the JVM obeys only the latest that matches. */
        DISPLACED
    }

    /**
     * The system property that turns the directive off if it is "false", and has it added without delay if it is
     * "true".
     */
    private static final String SWITCH = "dev.heddle.inlineLoops";

    /** The system property that counts the additions, so that all copies of Heddle in a JVM share the limit. */
    private static final String ADDITIONS = SWITCH + ".added";

    /** Each takes two of the JVM's 50 places. */
    private static final int MOST_ADDITIONS = 12;

    // Work is counted in rows. The optimising compiler starts on a loop after 15,000 at the least.
    private static final int WORK_OF_A_LOOP = 10;
    private static final int WORK_TO_START_BEANS = 1_000;
    private static final int WORK_TO_ADD = 10_000;

    private static final String SETTING = System.getProperty(SWITCH, "");

    // Names and not classes, which would pin their loaders.
    private static final Set<String> CALLERS = new TreeSet<>();
    private static final Set<String> RECORDS = new TreeSet<>();

    private static volatile Status status = SETTING.equals("false") ? Status.SWITCHED_OFF : Status.NOT_NEEDED_YET;

    /** Whether nothing that has been noted is still to be added. */
    private static volatile boolean settled = status == Status.SWITCHED_OFF;

    /** Whether no further addition can be made. */
    private static boolean closed = settled;

    private static long workToAdd = SETTING.equals("true") ? 0 : WORK_TO_ADD;
    private static boolean beansStarted;
    private static volatile boolean beansReady;
    private static long work;

    private InliningDirective() {}

    /** Extends the directive to the top-level class in which some code of a user's is written. */
    public static void cover(Class<?> code) {
        cover(code.getName());
    }

    /** Extends the directive to the code that has called Heddle. */
    static void coverCaller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName()
                    .startsWith(InliningDirective.class.getPackageName().replace(".jit", ""))) {
                cover(frame.getClassName());
                return;
            }
        }
    }

    private static void cover(String className) {
        int nested = className.indexOf('$', className.lastIndexOf('.') + 2);
        if (!className.startsWith("java.") && !className.equals(World.class.getName())) {
            note(CALLERS, nested < 0 ? className : className.substring(0, nested));
        }
    }

    /**
     * Has the methods of a split record inlined, and those of the records in it. A record that is passed to a call is
     * allocated.
     */
    static void inlineMethodsOf(Layout layout) {
        if (layout.shape() != null) {
            inlineMethodsOf(layout.shape());
        }
    }

    private static void inlineMethodsOf(Shape shape) {
        if (shape instanceof Shape.Group group) {
            note(RECORDS, group.type().getName());
            for (Shape field : group.fields()) {
                inlineMethodsOf(field);
            }
        }
    }

    private static synchronized void note(Set<String> names, String className) {
        if (!closed && names.add(className.replace('.', '/'))) {
            settled = false;
        }
    }

    /**
     * Counts a loop that is about to run, adds the directive if it is due, and says whether it is as complete as it
     * will get.
     */
    static boolean isSettledAfter(int rows) {
        return settled || count(rows, beansReady);
    }

    /** Like {@link #isSettledAfter}, for code in a user's method, which the compiler must not get to first. */
    static void addIfDueAfter(int rows) {
        if (!settled) {
            count(rows, true);
        }
    }

    private static synchronized boolean count(int rows, boolean mayAdd) {
        work += WORK_OF_A_LOOP + rows;
        if (!settled && (workToAdd == 0 || (mayAdd && work >= workToAdd))) {
            add();
            work = 0;
            settled = true;
        } else if (work >= WORK_TO_START_BEANS && !beansStarted) {
            beansStarted = true;
            if (!Preload.tryInBackground("heddle-directive", InliningDirective::startBeans)) {
                beansReady = true;
            }
        }
        return settled;
    }

    private static void startBeans() {
        try {
            isDisplaced();
        } finally {
            beansReady = true;
        }
    }

    /** Does what the switch does when it is "true". */
    static synchronized void addWithoutDelay() {
        workToAdd = 0;
    }

    private static void add() {
        beansStarted = true;
        beansReady = true;
        try {
            int additions = Integer.getInteger(ADDITIONS, 0);
            if (additions < MOST_ADDITIONS) {
                CompilerDirectives.add(DirectiveText.of(plain(CALLERS), plain(RECORDS)));
                System.setProperty(ADDITIONS, String.valueOf(additions + 1));
            }
            closed = additions + 1 >= MOST_ADDITIONS;
            status = Status.IN_FORCE;
        } catch (Exception | LinkageError unavailable) {
            closed = true;
            status = wasAdded() ? status : Status.UNAVAILABLE;
            System.getLogger("dev.heddle")
                    .log(System.Logger.Level.DEBUG, "Large loop bodies will not be inlined.", unavailable);
        }
    }

    /** The JVM would refuse the whole text for one odd name. */
    private static List<String> plain(Set<String> names) {
        return names.stream()
                .filter(Pattern.compile("[\\w$/]+").asMatchPredicate())
                .toList();
    }

    static boolean wasAdded() {
        return status == Status.IN_FORCE;
    }

    /** Asks the JVM, which takes a millisecond or so. */
    public static Status status() {
        return wasAdded() && isDisplaced() ? Status.DISPLACED : status;
    }

    private static boolean isDisplaced() {
        try {
            return !CompilerDirectives.matches().stream()
                    .filter(methods -> methods.contains(DirectiveText.LOOPS) || methods.contains(" *.*"))
                    .findFirst()
                    .orElse("")
                    .contains(DirectiveText.LOOPS);
        } catch (Exception | LinkageError unavailable) {
            return false;
        }
    }
}
