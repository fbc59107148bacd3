package dev.heddle.app;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.ReadResource;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.time.Time;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The test is the pool: it takes each task from a queue and runs it, by a clock that only it moves. */
class PooledLoopTest {
    private static final long PERIOD = 1_000_000;

    private record Marker() {}

    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final Executor pool = queue::add;
    private final AtomicLong clock = new AtomicLong();
    private final List<Long> deltas = new ArrayList<>();
    private final List<ServerLoop.Overrun> overruns = new ArrayList<>();
    private Consumer<Commands> inFrame = commands -> {};
    private Runnable inLastStage = () -> {};
    private Future<?> ended;

    @AutoClose
    private App app = newApp();

    @Test
    void framesAreDueAtWholePeriodsHoweverLateEachStarts() throws Exception {
        start();
        runTaskAt(0);
        for (int frame = 1; frame < 20; frame++) {
            runTaskAt(frame * PERIOD - 1);
            assertThat(deltas).hasSize(frame);
            runTaskAt(frame * PERIOD + (frame % 2) * (PERIOD - 2));
        }

        assertThat(deltas).hasSize(20).containsOnly(PERIOD);
        assertThat(overruns).isEmpty();
    }

    @Test
    void aSlowFrameIsOneOverrunAndTheNextDeltaCoversIt() throws Exception {
        start();
        inFrame = commands -> clock.set(3_500_000);
        runTaskAt(0);
        runTaskAt(3_500_000);

        assertThat(deltas).containsExactly(PERIOD, 3 * PERIOD);
        assertThat(overruns)
                .containsExactly(new ServerLoop.Overrun(Duration.ofNanos(3_500_000), Duration.ofNanos(2_500_000)));
    }

    @Test
    void periodsThatAreLostInTheQueueAreAnOverrun() throws Exception {
        start();
        runTaskAt(0);
        runTaskAt(3_500_000);

        assertThat(deltas).containsExactly(PERIOD, 3 * PERIOD);
        assertThat(overruns).containsExactly(new ServerLoop.Overrun(Duration.ZERO, Duration.ofNanos(1_500_000)));
    }

    @Test
    void aFrameWaitsForWhoeverIsUsingTheWorld() throws Exception {
        app.world().spawn(new Marker());
        start();
        Runnable task = nextTask();
        app.world()
                .query()
                .forEach((Row row) -> CompletableFuture.runAsync(task).join());
        assertThat(deltas).isEmpty();

        runTaskAt(0);

        assertThat(deltas).hasSize(1);
        assertThat(ended).isNotDone();
    }

    @Test
    void aFrameThatMeetsTheCloserLeavesTheFutureUntilTheAppHasClosed() throws Exception {
        start();
        runTaskAt(0);
        Runnable task = nextTask();
        List<Boolean> doneMeanwhile = new ArrayList<>();
        inLastStage = () -> {
            CompletableFuture.runAsync(task).join();
            doneMeanwhile.add(ended.isDone());
        };
        clock.set(PERIOD);

        app.close();

        ended.get(60, SECONDS);
        assertThat(doneMeanwhile).containsExactly(false);
        assertThat(deltas).hasSize(1);
    }

    @Test
    void endsWithTheFrameInWhichASystemClosesTheApp() throws Exception {
        start();
        inFrame = Commands::closeApp;

        runTaskAt(0);

        ended.get(60, SECONDS);
        assertThat(app.isClosed()).isTrue();
        assertThat(queue).isEmpty();
    }

    @Test
    void closingEndsALoopWhoseNextFrameIsADayAway() throws Exception {
        ended = ServerLoop.of(app, Duration.ofDays(1)).startOn(pool);
        runTaskAt(0);

        app.close();

        ended.get(60, SECONDS);
        assertThat(queue).isEmpty();
    }

    @Test
    void aFailureWhileClosingReachesTheFuture() throws Exception {
        ended = loop().afterEachFrame(() -> {
                    inLastStage = () -> {
                        throw new IllegalStateException("planted");
                    };
                    app.close();
                })
                .startOn(pool);

        runTaskAt(0);

        assertThatThrownBy(() -> ended.get(60, SECONDS))
                .hasCauseInstanceOf(SystemFailure.class)
                .hasRootCauseMessage("planted");
    }

    @Test
    void whatTheCodeAfterAFrameThrowsEndsTheLoop() throws Exception {
        ended = loop().afterEachFrame(() -> {
                    throw new IllegalStateException(
                            "planted after " + app.world().entityCount());
                })
                .startOn(pool);

        runTaskAt(0);

        assertThatThrownBy(() -> ended.get(60, SECONDS)).hasRootCauseMessage("planted after 0");
    }

    @Test
    void aCancelledLoopRunsNoMoreFramesAndAnotherMayStartAtOnce() throws Exception {
        start();
        Runnable stale = nextTask();

        ended.cancel(false);
        start();
        stale.run();
        assertThat(deltas).isEmpty();

        runTaskAt(0);
        assertThat(deltas).hasSize(1);
    }

    @Test
    void nobodyElseDrivesBetweenItsFramesUntilItIsCancelled() throws Exception {
        start();
        runTaskAt(0);

        assertThatIllegalStateException().isThrownBy(app::update).withMessageContaining("ServerLoop");
        assertThatIllegalStateException()
                .isThrownBy(() -> app.runFixedStep(Duration.ZERO))
                .withMessageContaining("ServerLoop");
        assertThat(deltas).hasSize(1);
        ended.cancel(false);
        app.update();
        assertThat(deltas).hasSize(2);
    }

    @Test
    void anInterruptThatAFrameLeavesDoesNotReachThePoolsNextTask() throws Exception {
        inFrame = commands -> Thread.currentThread().interrupt();
        start();
        runTaskAt(0);

        assertThat(deltas).hasSize(1);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void aSecondLoopIsRefused() throws Exception {
        start();

        assertThatIllegalStateException().isThrownBy(this::start).withMessageContainingAll("ServerLoop", "cancel");
        assertThatIllegalStateException().isThrownBy(loop()::run).withMessageContaining("ServerLoop");
        runTaskAt(0);
        assertThat(deltas).hasSize(1);
    }

    @Test
    void aRefusalFailsTheFutureAndLeavesTheAppOpen() {
        RejectedExecutionException refusal = new RejectedExecutionException("full");
        ended = loop().startOn(task -> {
            throw refusal;
        });

        assertThatThrownBy(() -> ended.get(60, SECONDS)).cause().isSameAs(refusal);
        app.advance(Duration.ZERO);
        assertThat(deltas).hasSize(1);
    }

    @Test
    void anExecutorWithoutThreadsIsRefused() {
        ended = loop().startOn(Runnable::run);

        assertThatThrownBy(() -> ended.get(60, SECONDS))
                .hasCauseInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("caller's thread");
        assertThat(deltas).isEmpty();
    }

    @Test
    void neitherTheFutureNorAQueuedFrameKeepsAClosedAppAlive() throws Exception {
        start();
        Runnable stale = nextTask();
        WeakReference<Object> engine = new WeakReference<>(app.engine);
        app.close();
        app = newApp();
        ended.get(60, SECONDS);

        long deadline = System.nanoTime() + SECONDS.toNanos(60);
        while (!engine.refersTo(null) && System.nanoTime() - deadline < 0) {
            System.gc();
        }

        assertThat(engine.get()).isNull();
        stale.run();
        assertThat(ended).isDone();
    }

    private void start() {
        ended = loop().startOn(pool);
    }

    private ServerLoop loop() {
        return ServerLoop.of(app, Duration.ofNanos(PERIOD)).onOverrun(overruns::add);
    }

    private Runnable nextTask() throws InterruptedException {
        Runnable task = requireNonNull(queue.poll(60, SECONDS), "No task was queued.");
        assertThat(queue).as("further tasks of the same app").isEmpty();
        return task;
    }

    private void runTaskAt(long nanos) throws InterruptedException {
        Runnable task = nextTask();
        clock.set(nanos);
        task.run();
    }

    private App newApp() {
        return App.builder()
                .threads(1)
                .clock(() -> clock.get())
                .addSystem(Stage.UPDATE, "watch", system -> {
                    ReadResource<Time> time = system.readResource(Time.class);
                    Commands commands = system.commands();
                    return () -> {
                        deltas.add(time.get().realDelta().toNanos());
                        inFrame.accept(commands);
                    };
                })
                .addSystem(Stage.LAST, "last", system -> () -> inLastStage.run())
                .build();
    }
}
