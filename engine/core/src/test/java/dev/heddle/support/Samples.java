package dev.heddle.support;

import dev.heddle.Entity;
import dev.heddle.SnapshotRules;
import dev.heddle.Stage;
import dev.heddle.time.Stopwatch;
import dev.heddle.time.Timer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** One value of each kind that is saved with no code. */
public final class Samples {
    public enum Colour {
        RED,
        GREEN {
            @Override
            public String toString() {
                return "green";
            }
        }
    }

    /** Holds any value, as a component or a resource. */
    public record Box(Object value) {}

    public record Pair<A, B>(A left, B right) {}

    private Samples() {}

    /** The types that the values need, which {@link Box} does not name. */
    public static void declare(SnapshotRules rules) {
        rules.declare(Box.class, Colour.class, Pair.class);
    }

    @SuppressWarnings("JdkObsolete")
    public static List<Object> values() {
        List<Integer> numbers = List.of(3, 1, 2);
        Map<String, Integer> one = Map.of("a", 1);
        return List.of(
                true,
                (byte) -1,
                (short) -2,
                'é',
                -3,
                Long.MIN_VALUE,
                -0.0f,
                Double.NaN,
                "",
                "text \ud800 \0 😀",
                Entity.fromBits(-5),
                Colour.RED,
                Colour.GREEN,
                new Pair<>(null, new Pair<>(1, "b")),
                Stage.UPDATE,
                new boolean[] {true, false},
                new byte[] {1},
                new short[] {2},
                new char[] {'c'},
                new int[] {4},
                new long[] {5},
                new float[] {6},
                new double[0],
                new String[] {"a", null},
                new int[][] {{1}, null},
                new Colour[] {Colour.GREEN},
                new ArrayList<>(Arrays.asList(1, null)),
                new LinkedList<>(numbers),
                new CopyOnWriteArrayList<>(numbers),
                Arrays.asList(1, 2),
                new ArrayDeque<>(numbers),
                new PriorityQueue<>(numbers),
                new HashSet<>(numbers),
                new LinkedHashSet<>(numbers),
                new TreeSet<>(numbers),
                EnumSet.of(Colour.GREEN),
                EnumSet.noneOf(Colour.class),
                new HashMap<>(one),
                new ConcurrentHashMap<>(one),
                new LinkedHashMap<>(one),
                new TreeMap<>(one),
                new EnumMap<>(Map.of(Colour.RED, 1)),
                new EnumMap<Colour, Integer>(Colour.class),
                Optional.of("a"),
                Optional.empty(),
                OptionalInt.of(1),
                OptionalLong.empty(),
                OptionalDouble.of(2),
                Duration.ofNanos(-1),
                Instant.MAX,
                LocalDate.MIN,
                LocalTime.NOON,
                LocalDateTime.MAX,
                new UUID(1, -2),
                BigInteger.TEN.pow(30).negate(),
                new BigDecimal("1.50"),
                BitSet.valueOf(new long[] {5, 1}),
                new AtomicBoolean(true),
                new AtomicInteger(1),
                new AtomicLong(2),
                Timer.repeating(Duration.ofNanos(10)).tick(Duration.ofNanos(25)),
                pausedStopwatch());
    }

    /** Containers that come back equal and unmodifiable, though perhaps of another class. */
    public static List<Object> unmodifiable() {
        return List.of(
                List.of(),
                List.of(1),
                List.of(1, 2, 3),
                Stream.of(1, null).toList(),
                Collections.emptyList(),
                Collections.singletonList(1),
                Collections.unmodifiableList(new ArrayList<>(List.of(1))),
                Set.of(),
                Set.of(1),
                Set.of(1, 2, 3),
                Collections.emptySet(),
                Collections.singleton(1),
                Collections.unmodifiableSet(new TreeSet<>(Set.of(1, 2))),
                Map.of(),
                Map.of(1, 2),
                Map.of(1, 2, 3, 4),
                Collections.emptyMap(),
                Collections.singletonMap(1, 2),
                Collections.unmodifiableMap(new HashMap<>(Map.of(1, 2))));
    }

    private static Stopwatch pausedStopwatch() {
        Stopwatch watch = new Stopwatch();
        watch.tick(Duration.ofSeconds(3));
        watch.setPaused(true);
        return watch;
    }
}
