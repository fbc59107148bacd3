package dev.heddle.internal.schema.frozen;

import dev.heddle.internal.schema.ValueException;
import java.time.Clock;
import java.time.chrono.ChronoLocalDate;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.Dictionary;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** Says why a type cannot be saved, and what to hold in its place. */
public final class Unsupported {
    private record Advice(Class<?> supertype, String causeAndFix) {}

    private static final String FUNCTION = "holds a function. Hold an AtomicLong, a LongAdder or a DoubleAdder";
    private static final String VIEW = "is a view of another collection. Hold that collection, or a copy";

    /** The first that matches a JDK class applies. */
    @SuppressWarnings("JdkObsolete")
    private static final List<Advice> ADVICE = List.of(
            new Advice(RandomGenerator.class, "is not able to show its state. Use system.random() or row.random()"),
            new Advice(Calendar.class, "depends on the machine's locale. Hold a ZonedDateTime"),
            new Advice(Date.class, "has more than a Date's milliseconds. Hold an Instant or a LocalDate"),
            new Advice(TimeZone.class, "may have rules of its own. Hold a ZoneId"),
            new Advice(Clock.class, "is a source of time, and not a value. Read the Time resource"),
            new Advice(ChronoLocalDate.class, "is of another calendar than ISO's. Hold a LocalDate"),
            new Advice(Dictionary.class, "has an order that cannot be restored. Use a LinkedHashMap"),
            new Advice(
                    IdentityHashMap.class,
                    "finds keys by identity, which a restore changes. Use a LinkedHashMap with ids as keys"),
            new Advice(WeakHashMap.class, "loses entries whenever garbage is collected. Use a LinkedHashMap"),
            new Advice(
                    ArrayBlockingQueue.class, "hides whether it is fair. Use a LinkedBlockingQueue of that capacity"),
            new Advice(BlockingQueue.class, "depends on waiting threads or on real time. Use a LinkedBlockingQueue"),
            new Advice(LongAccumulator.class, FUNCTION),
            new Advice(DoubleAccumulator.class, FUNCTION),
            new Advice(DoubleSummaryStatistics.class, "hides part of its sum. Hold its figures in a record"),
            new Advice(StringJoiner.class, "hides its delimiter. Hold a list of the strings"),
            new Advice(Pattern.class, "is compiled. Hold its text"),
            new Advice(Comparator.class, "is code. Hold an enum that names the order"),
            new Advice(Map.Entry.class, "is part of a map. Hold a copy, made with Map.entry"),
            new Advice(Collection.class, VIEW),
            new Advice(Map.class, VIEW));

    private Unsupported() {}

    public static ValueException type(Class<?> type) {
        if (type.getPackageName().equals("dev.heddle.prefab")) {
            return new ValueException(
                    "a prefab is saved as its name, so the app must know it. Pass it to the builder's addPlugin");
        }
        boolean isJdk = type.getName().startsWith("java.") || type.getName().startsWith("sun.");
        String otherwise = type.getPackageName().matches("java\\.util\\.concurrent(\\.locks)?")
                ? "coordinates threads, and is not simulation state. Keep it outside the world"
                : "is not a record, enum, array or usual collection. Make it one";
        return refusal(
                type,
                ADVICE.stream()
                        .filter(advice -> (isJdk || advice.supertype == RandomGenerator.class)
                                && advice.supertype.isAssignableFrom(type))
                        .map(Advice::causeAndFix)
                        .findFirst()
                        .orElse(otherwise));
    }

    public static ValueException view(Class<?> type) {
        return refusal(type, VIEW);
    }

    private static ValueException refusal(Class<?> type, String causeAndFix) {
        return new ValueException(type.getName() + " " + causeAndFix
                + ", or in the builder's snapshotRules give it a codec (addCodec) or leave it out (declareTransient)");
    }
}
