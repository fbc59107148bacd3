package dev.heddle.faults;

import static dev.heddle.support.Refusals.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.heddle.Query;
import dev.heddle.SendResult;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.app.App;
import dev.heddle.app.ServerLoop;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.ChildJvm;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.Systems;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An app whose heap or stack runs out is whole or has failed, and can always be closed. Each runs in a JVM of its own.
 */
class ExhaustionTest {
    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }

    /**
     * A thread that dies of the full heap prints so. If nothing has printed before, the JDK's classes for that can fail
     * to initialise, and the JVM then gives up on them for good.
     */
    private static void printOnceWhileThereIsRoom() {
        new Throwable("This is no failure.").printStackTrace();
    }

    /** Fills the heap in one place of a frame, and frees it only once the driving call has thrown. */
    static final class FullHeap {
        private static List<Object> hog;

        @SuppressWarnings("JdkObsolete") // Its small nodes leave no room at all.
        private static void fill() {
            hog = new LinkedList<>();
            while (true) {
                hog.add(new Object());
            }
        }

        public static void main(String[] args) throws InterruptedException {
            int threads = Integer.parseInt(args[0]);
            printOnceWhileThereIsRoom();
            check(threads, (builder, fault) -> {}, true);
            for (Place place : List.of(
                    Place.SYSTEM, Place.PARALLEL_ROW, Place.COMMAND, Place.LIFECYCLE_OBSERVER, Place.ON_DEMAND_STAGE)) {
                check(threads, place.plant, false);
            }

            System.out.println("done");
        }

        private static void check(int threads, BiConsumer<App.Builder, Runnable> plant, boolean inACall)
                throws InterruptedException {
            AtomicBoolean armed = new AtomicBoolean(true);
            Runnable fault = () -> {
                if (armed.getAndSet(false)) {
                    fill();
                }
            };
            App.Builder builder = App.builder()
                    .threads(threads)
                    .alwaysParallel()
                    .onFailure(failure -> {})
                    .addSystem(Stage.UPDATE, "bystander", Systems.recording(commands -> commands.spawn(new Armour(0))));
            plant.accept(builder, fault);
            App app = builder.build();
            app.world().spawnBatch(200, Health::new);
            Snapshot start = Snapshot.take(app);
            CompletableFuture<Boolean> call = app.inbox().call(world -> inACall && Place.after(fault, true));
            try {
                app.update();
            } catch (SystemFailure | OutOfMemoryError expected) {
                hog = null;
            }
            require(hog == null, "the frame went on");
            require(app.inbox().send(new Ping(1)) == SendResult.CLOSED, "a send was accepted");

            start.restoreInto(app);
            try {
                require(!call.get(), "the call that ran out of memory succeeded");
            } catch (ExecutionException failed) {
                require(inACall, "an earlier call failed");
            }
            app.update();
            require(app.world().query().with(Armour.class).count() == 1, "a command outlived the restore");

            armed.set(true);
            var unused = app.inbox().call(world -> inACall && Place.after(fault, true));
            try {
                app.update();
            } catch (SystemFailure | OutOfMemoryError expected) {
                hog = null;
            }
            app.close();
            require(app.isClosed(), "it did not close");
        }
    }

    /** Fills the heap in a frame of a server loop, and keeps it full while the loop ends. */
    static final class FullHeapInALoop {
        private static volatile boolean isFull;

        public static void main(String[] args) throws InterruptedException {
            printOnceWhileThereIsRoom();
            Semaphore begin = new Semaphore(0);
            App app = App.builder()
                    .threads(1)
                    .addSystem(Stage.UPDATE, "fill", Systems.doing(() -> {
                        begin.acquireUninterruptibly();
                        try {
                            FullHeap.fill();
                        } finally {
                            isFull = true;
                        }
                    }))
                    .build();
            ServerLoop loop = ServerLoop.of(app, Duration.ofMillis(10));
            CompletableFuture<Void> ended =
                    Boolean.parseBoolean(args[0]) ? loop.startOn(new ForkJoinPool(1)) : loop.start();
            // The first call links it, which needs room.
            LockSupport.parkNanos(1);
            begin.release();
            while (!isFull) {
                LockSupport.parkNanos(1_000_000);
            }
            // The loop must end however long this is. It only makes it likely that the loop has tried by then.
            LockSupport.parkNanos(2_000_000_000);
            FullHeap.hog = null;

            require(ended.handle((none, failure) -> failure != null).join(), "the loop ended well");
            app.close();
            require(app.isClosed(), "it did not close");
            System.out.println("done");
        }
    }

    /** Drives one frame with ever more room on the stack, from none up to enough. */
    static final class FullStack {
        private static App driven;
        private static int levelsToClimb;
        private static boolean threw;

        @SuppressWarnings("InfiniteRecursion") // That is how it finds the end.
        private static void driveNearTheEndOfTheStack() {
            try {
                driveNearTheEndOfTheStack();
            } catch (StackOverflowError end) {
                // The way back up begins here.
            }
            if (levelsToClimb-- == 0) {
                try {
                    driven.advance(Duration.ZERO);
                } catch (SystemFailure | StackOverflowError failure) {
                    threw = true;
                }
            }
        }

        private static App build(int threads) {
            App.Builder builder = App.builder()
                    .threads(threads)
                    .alwaysParallel()
                    .addObserver(
                            Ping.class, "count", Systems.observing((ping, commands) -> commands.spawn(new Score(1))));
            for (String name : List.of("first", "second")) {
                builder.addSystem(Stage.UPDATE, name, system -> {
                    Query query = system.query().with(Health.class);
                    return () -> query.parallelForEach(row -> row.commands().trigger(new Ping(0)));
                });
            }
            App app = builder.build();
            app.world().spawnBatch(4, Health::new);
            return app;
        }

        public static void main(String[] args) {

            int threads = Integer.parseInt(args[0]);
            // Classes are loaded first, since the JVM gives up for good on one whose initialiser overflows.
            failureOf(App.builder()
                    .addSystem(Stage.UPDATE, "fail", Systems.doing(Faults.throwing(new StackOverflowError())))
                    .build()::update);
            App app = build(threads);
            Snapshot start = Snapshot.take(app);
            app.inbox().send(new Ping(0));
            app.advance(Duration.ZERO);
            long expected = Snapshot.checksum(app.world());
            app.close();
            int failures = 0;
            for (int levels = 0, inARow = 0; inARow < 50; levels++) {
                driven = build(threads);
                driven.inbox().send(new Ping(0));
                threw = false;
                levelsToClimb = levels;
                driveNearTheEndOfTheStack();
                inARow = threw ? 0 : inARow + 1;
                if (threw && driven.inbox().send(new Name("probe")) == SendResult.CLOSED) {
                    failures++;
                    if (levels % 2 == 0) {
                        start.restoreInto(driven);
                        driven.inbox().send(new Ping(0));
                        driven.advance(Duration.ZERO);
                        require(
                                Snapshot.checksum(driven.world()) == expected,
                                "it differs after a restore, at " + levels);
                    }
                } else {
                    if (driven.world().entityCount() == 4) {
                        driven.advance(Duration.ZERO);
                    }
                    require(
                            Snapshot.checksum(driven.world()) == expected,
                            "it went on with half a frame, at " + levels);
                }
                driven.close();
                require(driven.isClosed(), "it did not close, at " + levels);
            }
            require(failures > 0, "no frame overflowed");
            System.out.println("done");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void anAppWhoseCodeFillsTheHeapRefusesSendsAndCanBeRestoredAndClosed(int threads)
            throws IOException, InterruptedException {
        try (ChildJvm child = new ChildJvm(List.of("-Xmx16m", "-XX:+UseSerialGC"), FullHeap.class, threads)) {
            assertDone(child);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aServerLoopWhoseFrameFillsTheHeapFailsItsFuture(boolean isPooled) throws IOException, InterruptedException {
        try (ChildJvm child = new ChildJvm(List.of("-Xmx16m", "-XX:+UseSerialGC"), FullHeapInALoop.class, isPooled)) {
            assertDone(child);
        }
    }

    /** A background thread that has died of the full heap may print so at any time, even in the same line. */
    private static void assertDone(ChildJvm child) throws InterruptedException {
        assertThat(child.finish()).anyMatch(line -> line.endsWith("done"));
    }

    @ParameterizedTest
    @CsvSource({"1, -Xint", "1, -Xmixed", "4, -Xint", "4, -Xmixed"})
    void aStackOverflowAnywhereInTheDriverLeavesTheAppWholeOrFailed(int threads, String mode)
            throws IOException, InterruptedException {
        try (ChildJvm child = new ChildJvm(List.of("-Xmx64m", "-Xss256k", mode), FullStack.class, threads)) {
            assertThat(child.finish()).endsWith("done");
        }
    }

    @Test
    void aFullHeapThatTheJdkHasWrappedIsThrownBare() {
        OutOfMemoryError full = new OutOfMemoryError("planted");
        AtomicBoolean isFull = new AtomicBoolean(true);
        RuntimeException needsRoomToBeDescribed = new IllegalStateException() {
            @Override
            public String getMessage() {
                if (isFull.get()) {
                    throw new InternalError(full);
                }
                return "planted";
            }
        };
        try (App app = App.builder()
                .addSystem(Stage.UPDATE, "fail", Systems.doing(Faults.throwing(needsRoomToBeDescribed)))
                .build()) {
            Throwable thrown = catchThrowable(app::update);
            isFull.set(false);

            assertThat(thrown).isSameAs(full);
            assertThat(app.inbox().send(new Ping(1))).isEqualTo(SendResult.CLOSED);
        }
    }
}
