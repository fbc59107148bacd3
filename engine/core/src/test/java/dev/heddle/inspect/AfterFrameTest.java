package dev.heddle.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AfterFrameTest {
    private final AtomicLong clock = new AtomicLong();
    private final App app = App.builder()
            .threads(1)
            .clock(clock::get)
            .addObserver(Integer.class, "fail", system -> number -> {
                throw new IllegalStateException("No.");
            })
            .build();

    @AfterEach
    void close() {
        app.close();
    }

    @Test
    void aTaskRunsOnceWhenAWholeFrameHasEndedAndCanTakeASnapshot() {
        List<Long> frames = new ArrayList<>();
        Inspect.afterFrame(app, world -> {
            throw new IllegalStateException("It harms nothing.");
        });
        Inspect.afterFrame(app, world -> {
            frames.add(Snapshot.take(app).frame());
            Inspect.afterFrame(
                    app, later -> frames.add(later.resource(Time.class).frame()));
        });
        app.start();
        app.beginFrame(Duration.ZERO);
        assertThat(frames).isEmpty();
        app.endFrame();
        app.step(3);

        assertThat(frames).containsExactly(1L, 2L);
    }

    @Test
    void theNextDeltaLeavesOutAWaitWithTheClockStopped() {
        Inspect.afterFrame(app, world -> Inspect.stopClockDuring(world, () -> clock.addAndGet(1_000)));
        app.update();
        clock.addAndGet(7);
        app.update();

        assertThat(app.world().resource(Time.class).realDelta()).isEqualTo(Duration.ofNanos(7));
    }

    @Test
    void aFailureCanBeReadUntilTheRestoreWhichWaitsForTheReader() throws InterruptedException {
        app.world().spawn();
        Snapshot before = Snapshot.take(app);
        app.inbox().send(1);
        assertThatThrownBy(app::update)
                .satisfies(thrown ->
                        assertThat(Inspect.failureOf(app).orElseThrow()).isSameAs(thrown));
        CountDownLatch isReading = new CountDownLatch(1);
        Thread restorer = Thread.currentThread();
        CompletableFuture<Boolean> read = CompletableFuture.supplyAsync(() -> Inspect.readIfFailed(
                app,
                world -> world.query().forEach(row -> {
                    isReading.countDown();
                    while (restorer.getState() != Thread.State.BLOCKED) {
                        Thread.onSpinWait();
                    }
                })));
        isReading.await();
        before.restoreInto(app);

        assertThat(read.join()).isTrue();
        assertThat(Inspect.readIfFailed(app, World::trim)).isFalse();

        assertThat(Inspect.failureOf(app)).isEmpty();
    }

    @Test
    void aRowOutsideTheTablesHasNoEntity() {
        Entity only = app.world().spawn(new Disabled());
        int last = Inspect.tables(app.world()).size() - 1;

        assertThat(Inspect.entityAt(app.world(), last, 0)).isEqualTo(only);
        assertThat(Stream.of(-1, 1)
                        .flatMap(off -> Stream.of(
                                Inspect.entityAt(app.world(), last, off),
                                Inspect.entityAt(app.world(), off < 0 ? off : last + 1, 0))))
                .containsOnlyNulls();
    }
}
