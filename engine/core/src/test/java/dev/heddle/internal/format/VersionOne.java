package dev.heddle.internal.format;

import dev.heddle.Entity;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Removed;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.state.States;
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

/** The app that the version 1 files were made from. Neither they nor the names and fields here may ever change. */
public final class VersionOne {
    enum Phase {
        LOBBY,
        PLAY
    }

    record Point(float x, double y) {}

    record Body(boolean z, byte b, short s, char c, int i, long l, Point at, Entity target, String name) {}

    record Marker() {}

    record Holder(List<Object> values) {}

    record Note(int number) {}

    record Seen(List<String> lines) {}

    private VersionOne() {}

    static App empty() {
        return App.builder()
                .threads(1)
                .seed(11)
                .fixedStep(Duration.ofMillis(10))
                .addPlugin(Hierarchy.plugin())
                .addPlugin(States.startingIn(Phase.LOBBY))
                .snapshotRules(rules -> rules.declare(Marker.class, Holder.class, Point.class, DespawnOnExit.class))
                .addResource(new Seen(new ArrayList<>()))
                .addSystem(Stage.UPDATE, "watch", VersionOne::watch)
                .build();
    }

    private static Runnable watch(SystemSetup system) {
        Local<Integer> runs = system.local("runs", Integer.class, () -> 0);
        MessageReader<Note> notes = system.readMessages(Note.class);
        MessageWriter<Note> next = system.writeMessages(Note.class);
        MessageReader<Removed<Body>> removals = system.removed(Body.class);
        Query added = system.query().added(Body.class);
        Query changed = system.query().changed(Body.class);
        WriteResource<Seen> seen = system.writeResource(Seen.class);
        return () -> {
            runs.set(runs.get() + 1);
            List<String> lines = new ArrayList<>();
            lines.add("run " + runs.get() + ", added " + added.count() + ", changed " + changed.count());
            notes.forEach(note -> lines.add("note " + note.number()));
            removals.forEach(removal -> lines.add("removed " + removal.value().name()));
            seen.set(new Seen(lines));
            next.write(new Note(runs.get()));
        };
    }

    public static App populated() {
        App app = empty();
        World world = app.world();
        Entity parent = world.spawn(named("parent"), new Marker(), Phase.PLAY);
        Entity child = world.spawn(
                new Body(true, (byte) -1, (short) -2, 'é', -3, Long.MIN_VALUE, new Point(-0.0f, 0.1), parent, "child"));
        Entity trimmed = world.spawn(new Marker());
        Entity gone = world.spawn(named("gone"));
        Hierarchy.setParent(world, child, parent);
        world.despawn(trimmed);
        world.trim();
        app.advance(Duration.ofMillis(12));
        States.request(world, Phase.PLAY);
        app.advance(Duration.ofMillis(13));
        world.despawn(gone);
        world.insert(child, new DespawnOnExit(Phase.PLAY));
        world.insert(parent, named("changed"));
        world.insertResource(new Holder(values()));
        States.request(world, Phase.LOBBY);
        return app;
    }

    static Body named(String name) {
        return new Body(false, (byte) 0, (short) 0, 'a', 0, 0, null, null, name);
    }

    /** Every kind of leaf, form, container and built-in codec. The first two are one list. */
    @SuppressWarnings("JdkObsolete")
    static List<Object> values() {
        List<Integer> numbers = new ArrayList<>(List.of(3, 1, 2));
        Map<String, Integer> one = Map.of("a", 1);
        Map<String, Integer> byAccess = new LinkedHashMap<>(4, 0.75f, true);
        byAccess.putAll(one);
        Stopwatch watch = new Stopwatch();
        watch.tick(Duration.ofSeconds(3));
        return Arrays.asList(
                numbers,
                numbers,
                null,
                true,
                (byte) -1,
                (short) -2,
                'é',
                -3,
                Long.MIN_VALUE,
                -0.0f,
                0.1,
                "text \ud800 \0 😀",
                Entity.fromBits(-5),
                Phase.PLAY,
                new Point(1, 2),
                new boolean[] {true, false},
                new byte[] {1},
                new short[] {2},
                new char[] {'c'},
                new int[] {4},
                new long[] {5},
                new float[] {6},
                new double[] {7},
                new String[] {"a", null},
                new int[][] {{1}, null},
                EnumSet.of(Phase.PLAY),
                new EnumMap<>(Map.of(Phase.LOBBY, 1)),
                new LinkedList<>(numbers),
                new CopyOnWriteArrayList<>(numbers),
                List.of(1),
                new ArrayDeque<>(numbers),
                new PriorityQueue<>(numbers),
                new HashSet<>(numbers),
                new LinkedHashSet<>(numbers),
                new TreeSet<>(numbers),
                Set.of(1),
                new HashMap<>(one),
                new ConcurrentHashMap<>(one),
                new LinkedHashMap<>(one),
                byAccess,
                new TreeMap<>(one),
                one,
                Optional.of("a"),
                Duration.ofNanos(-1),
                Instant.ofEpochSecond(1, 2),
                LocalDate.of(2000, 2, 29),
                LocalTime.NOON,
                LocalDateTime.of(1999, 12, 31, 23, 59),
                new UUID(1, -2),
                new BigInteger("-123456789012345678901234567890"),
                new BigDecimal("1.50"),
                BitSet.valueOf(new long[] {5, 1}),
                new AtomicBoolean(true),
                new AtomicInteger(1),
                new AtomicLong(2),
                OptionalInt.of(1),
                OptionalLong.empty(),
                OptionalDouble.of(2),
                Stage.UPDATE,
                Timer.repeating(Duration.ofNanos(10)).tick(Duration.ofNanos(25)),
                watch);
    }
}
