package dev.heddle.bench.footprint;

import dev.heddle.bench.jmh.scale.ManyWorldsBenchmark;
import dev.heddle.bench.jmh.scale.Movers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The figures that come from probes. */
final class ProbeFigures {
    private static final int HEAP_LIMIT_BYTES = 32;
    private static final int SMALL_INBOX = 64;
    private static final int STARTUP_JVMS = 7;

    /** The second is just past a power of two, where arrays that double are at their emptiest. */
    private static final List<Integer> HEAP_ENTITIES = List.of(1_000_000, 1_100_000);

    /**
     * This collector, told to leave no dead objects, reports live bytes. G1 rounds a large array up to whole regions.
     */
    private static final List<String> EXACT_HEAP = List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0");

    private ProbeFigures() {}

    static List<Figure> allocation() throws IOException, InterruptedException {
        List<Figure> figures = new ArrayList<>();
        for (int threads = 1; threads <= 2; threads++) {
            long bytes = ChildJvm.run(List.of(), AllocationProbe.class, threads)[0];
            String name = "Allocated in a steady frame, " + (threads == 1 ? "1 thread" : threads + " threads");
            figures.add(Figure.atMost(name, "%,.2f B", (double) bytes / AllocationProbe.FRAMES_PER_SAMPLE, 0));
        }
        return figures;
    }

    static List<Figure> heap() throws IOException, InterruptedException {
        List<Figure> figures = new ArrayList<>();
        for (int entities : HEAP_ENTITIES) {
            for (String spawning : List.of(HeapProbe.ONE_BY_ONE, HeapProbe.BY_BATCH)) {
                long bytes = ChildJvm.run(EXACT_HEAP, HeapProbe.class, entities, spawning)[0];
                String name = String.format(
                        Locale.ROOT,
                        "Heap per entity beyond its %d B of fields, %,d spawned %s",
                        Movers.FIELD_BYTES,
                        entities,
                        spawning);
                figures.add(Figure.atMost(
                        name, "%.1f B", (double) bytes / entities - Movers.FIELD_BYTES, HEAP_LIMIT_BYTES));
            }
        }
        return figures;
    }

    static List<Figure> idleWorlds() throws IOException, InterruptedException {
        int worlds = ManyWorldsBenchmark.WORLDS;
        return List.of(
                perWorld("the default inbox", ChildJvm.run(EXACT_HEAP, IdleWorldProbe.class, worlds)[0]),
                perWorld(
                        "`inboxCapacity(" + SMALL_INBOX + ")`",
                        ChildJvm.run(EXACT_HEAP, IdleWorldProbe.class, worlds, SMALL_INBOX)[0]));
    }

    private static Figure perWorld(String inbox, long bytes) {
        String name = "Heap per idle world of " + ManyWorldsBenchmark.ENTITIES + " entities, with " + inbox;
        return Figure.withoutTarget(name, "%,.1f KiB", bytes / 1024.0 / ManyWorldsBenchmark.WORLDS);
    }

    static List<Figure> startup(boolean quick) throws IOException, InterruptedException {
        int jvms = quick ? 1 : STARTUP_JVMS;
        long[] empty = new long[jvms];
        long[] firstFrame = new long[jvms];
        long[] fullSpeed = new long[jvms];
        for (int jvm = 0; jvm < jvms; jvm++) {
            empty[jvm] = millisAfterLaunch(EmptyProbe.class)[0];
            long[] millis = millisAfterLaunch(StartupProbe.class);
            firstFrame[jvm] = millis[0];
            fullSpeed[jvm] = millis[1];
        }
        return List.of(
                sinceLaunch("an empty `main`, for reference", empty),
                sinceLaunch("the end of the first frame", firstFrame),
                sinceLaunch("full speed", fullSpeed));
    }

    private static long[] millisAfterLaunch(Class<?> probe) throws IOException, InterruptedException {
        long launch = System.currentTimeMillis();
        return Arrays.stream(ChildJvm.run(List.of(), probe))
                .map(instant -> instant - launch)
                .toArray();
    }

    private static Figure sinceLaunch(String moment, long[] millis) {
        return Figure.withoutTarget("From JVM start to " + moment, "%,.0f ms", (double) FrameStatistics.median(millis));
    }

    static List<Figure> classes() throws IOException, InterruptedException {
        long classes = ChildJvm.run(List.of(), ClassProbe.class, 1_000)[0];
        return List.of(Figure.atMost(
                "Classes defined by the 1,000th world with the same systems", "%.0f", (double) classes, 0));
    }
}
