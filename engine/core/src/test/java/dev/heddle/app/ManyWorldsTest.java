package dev.heddle.app;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.support.Warnings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Server loops on a real pool of two threads. */
class ManyWorldsTest {
    private static final Duration PERIOD = Duration.ofMillis(1);

    /** So short that every frame overruns, and the next is always due. */
    private static final Duration FLAT_OUT = Duration.ofNanos(1);

    private record Marker() {}

    private final ForkJoinPool pool = new ForkJoinPool(2);
    private final List<App> apps = new ArrayList<>();
    private final Semaphore stuck = new Semaphore(0);
    private final Semaphore gate = new Semaphore(0);

    @AfterEach
    void stop() {
        apps.forEach(App::close);
        gate.release(2);
        pool.shutdown();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThousandAppsGoOnWhileOneFailsAndOneIsHeld(boolean poolAlsoHelps) throws Exception {
        CompletableFuture<?> held = startStuck();
        CompletableFuture<?> failed = start(PERIOD, app(() -> {
            throw new IllegalStateException("planted");
        }));
        assertThatThrownBy(() -> failed.get(60, SECONDS)).hasCauseInstanceOf(SystemFailure.class);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        List<CountDownLatch> progress = new ArrayList<>();
        List<CompletableFuture<?>> others = new ArrayList<>();
        for (int index = 0; index < 998; index++) {
            CountDownLatch frames = new CountDownLatch(5);
            progress.add(frames);
            App.Builder builder = poolAlsoHelps
                    ? App.builder().pool(pool).alwaysParallel()
                    : App.builder().threads(1);
            builder.addSystem(Stage.UPDATE, "note", system -> () -> threads.add(Thread.currentThread()));
            others.add(start(PERIOD, app(builder, frames::countDown)));
        }

        for (CountDownLatch frames : progress) {
            assertThat(frames.await(60, SECONDS)).isTrue();
        }
        assertThat(threads).as("the pool's one free thread").hasSize(1);
        assertThat(others).noneMatch(CompletableFuture::isDone);

        apps.forEach(App::close);
        CompletableFuture.allOf(others.toArray(CompletableFuture<?>[]::new)).get(60, SECONDS);
        assertThat(held).isNotDone();
        gate.release();
        held.get(60, SECONDS);
        assertThat(apps).hasSize(1_000).allMatch(App::isClosed);
    }

    @Test
    void anAppThatIsAlwaysLateTakesOnlyItsTurn() throws Exception {
        CompletableFuture<?> held = startStuck();
        CountDownLatch greedy = new CountDownLatch(5);
        CountDownLatch modest = new CountDownLatch(5);
        CompletableFuture<?> first = start(FLAT_OUT, app(greedy::countDown));
        assertThat(greedy.await(60, SECONDS)).isTrue();

        CompletableFuture<?> second = start(PERIOD, app(modest::countDown));

        assertThat(modest.await(60, SECONDS)).isTrue();
        assertThat(List.of(held, first, second)).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void whileEveryThreadIsStuckOthersCanCloseAndAfterwardsTheyGoOn() throws Exception {
        List<CompletableFuture<?>> held = List.of(startStuck(), startStuck());
        CountDownLatch frames = new CountDownLatch(1);
        CompletableFuture<?> patient = start(PERIOD, app(frames::countDown));
        App leaving = app(() -> {});
        CompletableFuture<?> left = start(PERIOD, leaving);

        leaving.close();
        left.get(60, SECONDS);
        assertThat(frames.getCount()).isOne();

        apps.subList(0, held.size()).forEach(App::close);
        gate.release(2);
        assertThat(frames.await(60, SECONDS)).isTrue();
        assertThat(patient).isNotDone();
    }

    @Test
    void aPoolThatDropsItsQueueFailsTheFutureAndLeavesTheAppOpen() throws Exception {
        List<CompletableFuture<?>> held = List.of(startStuck(), startStuck());
        App app = app(() -> {});
        CompletableFuture<?> ended = start(PERIOD, app);
        while (!pool.hasQueuedSubmissions()) {
            Thread.onSpinWait();
        }

        pool.shutdownNow();

        assertThatThrownBy(() -> ended.get(60, SECONDS)).hasCauseInstanceOf(RejectedExecutionException.class);
        assertThat(app.isClosed()).isFalse();
        assertThat(held).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void noRaceWithAUserOfTheWorldOrACloserFailsALoopOrLosesTheClose() throws Exception {
        for (int round = 0; round < 200; round++) {
            AtomicInteger frames = new AtomicInteger();
            App app = app(frames::incrementAndGet);
            CompletableFuture<?> ended = start(FLAT_OUT, app);
            CompletableFuture<Boolean> closedAtTheEnd = ended.thenApply(unused -> app.isClosed());
            while (frames.get() < round % 4 && !ended.isDone()) {
                touchWorld(app);
                Thread.onSpinWait();
            }

            app.close();

            assertThat(closedAtTheEnd.get(60, SECONDS)).isTrue();
        }
    }

    @Test
    void overrunningAppsShareOneCountOfWarnings() throws Exception {
        try (Warnings warnings = Warnings.capture()) {
            CountDownLatch frames = new CountDownLatch(2_000);
            List<CompletableFuture<?>> loops = new ArrayList<>();
            for (int index = 0; index < 200; index++) {
                loops.add(ServerLoop.of(app(frames::countDown), FLAT_OUT).startOn(pool));
            }
            assertThat(frames.await(60, SECONDS)).isTrue();
            apps.forEach(App::close);
            CompletableFuture.allOf(loops.toArray(CompletableFuture<?>[]::new)).get(60, SECONDS);

            assertThat(warnings.messages())
                    .filteredOn(message -> message.contains("overran"))
                    .hasSizeBetween(1, 32);
        }
    }

    private static void touchWorld(App app) {
        try {
            app.world().spawn(new Marker());
        } catch (IllegalStateException inAFrame) {
            assertThat(inAFrame).hasMessageContaining("not available");
        }
    }

    /** Returns once the app's first frame occupies a thread. */
    private CompletableFuture<?> startStuck() throws InterruptedException {
        CompletableFuture<?> ended = start(PERIOD, app(() -> {
            stuck.release();
            gate.acquireUninterruptibly();
        }));
        assertThat(stuck.tryAcquire(60, SECONDS)).isTrue();
        return ended;
    }

    private CompletableFuture<?> start(Duration period, App app) {
        return ServerLoop.of(app, period).onOverrun(overrun -> {}).startOn(pool);
    }

    private App app(Runnable eachFrame) {
        return app(App.builder().threads(1), eachFrame);
    }

    private App app(App.Builder builder, Runnable eachFrame) {
        App app = builder.inboxCapacity(64)
                .addSystem(Stage.UPDATE, "work", system -> eachFrame)
                .build();
        apps.add(app);
        return app;
    }
}
