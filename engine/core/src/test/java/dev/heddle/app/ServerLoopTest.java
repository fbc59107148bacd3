package dev.heddle.app;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.support.Components;
import dev.heddle.support.Systems;
import dev.heddle.support.Waits;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clock moves only when it is read or a system moves it, so no result depends on real time. */
class ServerLoopTest {
    private static final long PERIOD = 1_000_000;

    private record Frame(long clock, long delta, long steps, Thread thread) {}

    private final AtomicLong clock = new AtomicLong();
    private final Semaphore readings = new Semaphore(0);
    private final List<Frame> frames = new ArrayList<>();
    private final List<ServerLoop.Overrun> overruns = new ArrayList<>();
    private long nanosPerReading = PERIOD / 4;

    @AutoClose
    private App app;

    @ParameterizedTest
    @ValueSource(longs = {0, -5 * PERIOD, Long.MAX_VALUE - 5 * PERIOD})
    void everyFrameStartsInItsOwnPeriodWhereverTheClockStarts(long origin) {
        clock.set(origin);
        // No divisor of the period, so that frames start late by varying amounts.
        nanosPerReading = 310_007;

        loop(closingIn(5_000)).run();

        assertThat(frames).hasSize(5_000);
        for (int index = 0; index < frames.size(); index++) {
            assertThat((frames.get(index).clock - origin) / PERIOD).isEqualTo(index);
        }
        assertThat(overruns).isEmpty();
    }

    @Test
    void aFrameThatIsOnTimeRunsExactlyOneStep() {
        nanosPerReading = 310_007;

        loop(closingIn(200)).run();

        assertThat(frames).hasSize(200).extracting(Frame::delta).containsOnly(PERIOD);
        for (int index = 0; index < frames.size(); index++) {
            assertThat(frames.get(index).steps).isEqualTo(index + 1);
        }
    }

    @Test
    void anOverrunIsReportedAndTheNextDeltaCoversIt() {
        loop((commands, frame) -> {
                    if (frame == 3) {
                        clock.addAndGet(3_100_000);
                    }
                    closingIn(5).accept(commands, frame);
                })
                .run();

        assertThat(overruns)
                .containsExactly(new ServerLoop.Overrun(Duration.ofNanos(3_350_000), Duration.ofNanos(2_350_000)));
        assertThat(frames).extracting(Frame::delta).containsExactly(PERIOD, PERIOD, PERIOD, 3 * PERIOD, PERIOD);
        assertThat(frames).extracting(Frame::steps).containsExactly(1L, 2L, 3L, 6L, 7L);
    }

    @Test
    void eachFramesTimeIsReportedWithTheCodeAfterIt() {
        List<Duration> times = new ArrayList<>();
        loop(closingIn(3))
                .onFrameTime(times::add)
                .afterEachFrame(() -> clock.addAndGet(1_000L * frames.size()))
                .run();

        assertThat(times).extracting(time -> time.toNanos() - nanosPerReading).containsExactly(1_000L, 2_000L, 3_000L);
    }

    @Test
    void endsWithTheFrameInWhichASystemClosesTheApp() {
        loop(closingIn(3)).run();

        assertThat(frames).hasSize(3).extracting(Frame::thread).containsOnly(Thread.currentThread());
        assertThat(app.isClosed()).isTrue();
    }

    @Test
    void endsWithTheFrameInWhichAnotherThreadClosesTheApp() throws Exception {
        CompletableFuture<Void> inFrame = new CompletableFuture<>();
        CompletableFuture<Void> closeCalled = new CompletableFuture<Void>().orTimeout(60, SECONDS);
        CompletableFuture<Void> ended = loop((commands, frame) -> {
                    inFrame.complete(null);
                    closeCalled.join();
                })
                .start();

        inFrame.get(60, SECONDS);
        app.close();
        assertThat(ended).isNotDone();
        closeCalled.complete(null);

        ended.get(60, SECONDS);
        assertThat(frames).hasSize(1);
        assertThat(app.isClosed()).isTrue();
    }

    @Test
    void endsWhenAnotherThreadClosesTheAppWhileNoFrameIsDue() throws Exception {
        nanosPerReading = 0;
        CompletableFuture<Void> ended = loop((commands, frame) -> {}).start();
        assertThat(readings.tryAcquire(10, 60, SECONDS))
                .as("the loop is watching a clock that stands still")
                .isTrue();

        app.close();

        ended.get(60, SECONDS);
        assertThat(frames).hasSize(1);
        assertThat(app.isClosed()).isTrue();
    }

    @Test
    void anInterruptEndsItAfterTheFrameAndLeavesTheAppOpen() {
        loop((commands, frame) -> {
                    if (frame == 2) {
                        Thread.currentThread().interrupt();
                    }
                    closingIn(10).accept(commands, frame);
                })
                .run();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(frames).hasSize(2);
        app.advance(Duration.ZERO);
        assertThat(frames).hasSize(3);
    }

    @Test
    void startRunsEveryFrameOnOneNewThreadThatKeepsTheJvmAlive() throws Exception {
        loop(closingIn(3)).start().get(60, SECONDS);

        Thread thread = frames.get(0).thread;
        assertThat(frames).hasSize(3).extracting(Frame::thread).containsOnly(thread);
        assertThat(thread).isNotSameAs(Thread.currentThread());
        assertThat(thread.isDaemon()).isFalse();
    }

    @Test
    void aFailureReachesTheCaller() {
        RuntimeException cause = new IllegalStateException("planted");

        assertThatThrownBy(loop(throwing(cause))::run)
                .isInstanceOf(SystemFailure.class)
                .cause()
                .isSameAs(cause);
        assertThat(frames).hasSize(1);
    }

    @Test
    void aFailureReachesTheFuture() {
        RuntimeException cause = new IllegalStateException("planted");
        CompletableFuture<Void> ended = loop(throwing(cause)).start();

        assertThatThrownBy(() -> ended.get(60, SECONDS))
                .cause()
                .isInstanceOf(SystemFailure.class)
                .cause()
                .isSameAs(cause);
    }

    @Test
    void runsNoFrameOfAClosedApp() {
        ServerLoop loop = loop(closingIn(1));
        app.close();

        loop.run();

        assertThat(frames).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT0S", "PT-0.001S"})
    void refusesAPeriodThatIsNotPositive(Duration period) {
        app = App.builder().threads(1).build();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ServerLoop.of(app, period))
                .withMessageContainingAll(period.toString(), "above 0");
    }

    private static ObjLongConsumer<Commands> closingIn(long lastFrame) {
        return (commands, frame) -> {
            if (frame == lastFrame) {
                commands.closeApp();
            }
        };
    }

    private static ObjLongConsumer<Commands> throwing(RuntimeException cause) {
        return (commands, frame) -> {
            throw cause;
        };
    }

    private ServerLoop loop(ObjLongConsumer<Commands> eachFrame) {
        app = App.builder()
                .threads(1)
                .fixedStep(Duration.ofNanos(PERIOD))
                .clock(() -> {
                    readings.release();
                    return clock.getAndAdd(nanosPerReading);
                })
                .addSystem(Stage.UPDATE, "watch", system -> {
                    ReadResource<Time> time = system.readResource(Time.class);
                    Commands commands = system.commands();
                    return () -> {
                        Time now = time.get();
                        frames.add(
                                new Frame(clock.get(), now.realDelta().toNanos(), now.steps(), Thread.currentThread()));
                        eachFrame.accept(commands, now.frame());
                    };
                })
                .build();
        return ServerLoop.of(app, Duration.ofNanos(PERIOD)).onOverrun(overruns::add);
    }

    @Test
    void aSecondLoopIsRefusedAlsoWhileTheFirstIsClosingTheApp() throws Exception {
        CountDownLatch inFrame = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        ServerLoop loop = loop((commands, frame) -> {
            inFrame.countDown();
            Waits.await(resume);
        });
        CompletableFuture<Void> ended = loop.start();
        Waits.await(inFrame);
        app.close();

        try {
            assertThatIllegalStateException()
                    .isThrownBy(() -> loop.startOn(ForkJoinPool.commonPool()))
                    .withMessageContaining("ServerLoop");
        } finally {
            resume.countDown();
        }
        ended.get(60, SECONDS);
    }

    @Test
    void ofTwoLoopsTheSecondIsRefusedAtOnce() throws Exception {
        ServerLoop loop = loop((commands, frame) -> {});
        CompletableFuture<Void> ended = loop.start();
        assertThatIllegalStateException()
                .isThrownBy(() -> loop.startOn(ForkJoinPool.commonPool()))
                .withMessageContaining("ServerLoop");
        assertThatIllegalStateException().isThrownBy(loop::start).withMessageContaining("ServerLoop");
        app.close();
        ended.get(60, SECONDS);
    }

    @Test
    void everyListenerHearsOfAnOverrun() {
        List<ServerLoop.Overrun> more = new ArrayList<>();
        loop((commands, frame) -> {
                    clock.addAndGet(2 * PERIOD);
                    closingIn(2).accept(commands, frame);
                })
                .onOverrun(more::add)
                .run();
        assertThat(more).hasSize(1).isEqualTo(overruns);
    }

    @Test
    void aLoopThatIsStartedWhileTheAppIsInUseWaitsForIt() throws Exception {
        ServerLoop loop = loop(closingIn(3));
        List<CompletableFuture<Void>> ended = new ArrayList<>();
        app.world().spawn();
        app.world().query().forEach(row -> {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            ended.add(loop.start());
            while (!ended.get(0).isDone()
                    && Thread.getAllStackTraces().keySet().stream()
                            .noneMatch(thread -> !before.contains(thread)
                                    && thread.getName().equals("heddle-loop")
                                    && thread.getState() == Thread.State.TIMED_WAITING)) {
                Thread.onSpinWait();
            }
        });
        ended.get(0).get(60, SECONDS);
        assertThat(frames).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCloseThatBeatsTheFirstFrameStillDeliversWhatWasSent(boolean pooled) throws Exception {
        app = App.builder()
                .threads(1)
                .addSystem(Stage.STARTUP, "spawn", Systems.recording(Commands::spawn))
                .build();
        ServerLoop loop = ServerLoop.of(app, Duration.ofNanos(PERIOD));
        List<CompletableFuture<Void>> ended = new ArrayList<>();
        CompletableFuture<Integer> call = app.inbox().call(World::entityCount);

        whileTheWorldIsInUse(() -> {
            ended.add(pooled ? loop.startOn(ForkJoinPool.commonPool()) : loop.start());
            app.close();
        });

        assertThat(call.get(60, SECONDS))
                .as("the batch's entity and that of startup")
                .isEqualTo(2);
        ended.get(0).get(60, SECONDS);
        assertThat(app.isClosed()).isTrue();
    }

    private void whileTheWorldIsInUse(Runnable work) {
        app.world().spawnBatch(1, index -> {
            work.run();
            return new Components.Asleep();
        });
    }

    @Test
    void aLoopThatFindsTheAppClosingEndsOnlyOnceItHasClosed() throws Exception {
        CountDownLatch inFarewell = new CountDownLatch(1);
        CountDownLatch goOn = new CountDownLatch(1);
        app = App.builder()
                .threads(1)
                .addSystem(Stage.LAST, "slow", Systems.doing(() -> {
                    inFarewell.countDown();
                    Waits.await(goOn);
                }))
                .build();
        app.start();
        Future<?> closer = Waits.inBackground(app::close);
        Waits.await(inFarewell);
        FutureTask<Boolean> closedOnReturn = new FutureTask<>(() -> {
            ServerLoop.of(app, Duration.ofNanos(PERIOD)).run();
            return app.isClosed();
        });
        Thread runner = new Thread(closedOnReturn);

        runner.start();
        while (runner.isAlive() && runner.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        goOn.countDown();

        assertThat(closedOnReturn.get(60, SECONDS)).isTrue();
        closer.get(60, SECONDS);
    }

    @Test
    void cancellingTheFutureEndsTheLoopAndLeavesTheAppOpen() throws Exception {
        CompletableFuture<Thread> running = new CompletableFuture<>();
        CompletableFuture<Void> ended = loop((commands, frame) -> running.complete(Thread.currentThread()))
                .start();
        Thread thread = running.get(60, SECONDS);

        ended.cancel(false);

        thread.join(60_000);
        assertThat(thread.isAlive()).isFalse();
        int before = frames.size();
        app.advance(Duration.ZERO);
        assertThat(frames).hasSize(before + 1);
    }
}
