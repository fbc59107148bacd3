package dev.heddle.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Systems;
import dev.heddle.support.Waits;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class HostileThreadsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final List<Ping> delivered = new ArrayList<>();

    private App build(Apps apps, Plugin parts) {
        return apps.build(
                builder -> builder.addPlugin(parts).addObserver(Ping.class, "receive", system -> delivered::add));
    }

    private static CompletableFuture<Void> onNewThread(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }

    private static Field field(Object owner, String name) {
        for (Class<?> type = owner.getClass(); ; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
    }

    private static Object read(Object owner, String name) throws IllegalAccessException {
        return field(owner, name).get(owner);
    }

    /**
     * Does the first half of an offer, as far as claiming a slot, and returns the second. No user code runs in between.
     */
    @SuppressWarnings("unchecked")
    private static Runnable stallInMidSend(Inbox inbox, Object event) throws IllegalAccessException {
        Object closable = read(read(inbox, "queue"), "narrow");
        Object queue = read(closable, "queue");
        AtomicInteger inFlight = (AtomicInteger) read(closable, "closedAndInFlight");
        AtomicReferenceArray<Object> slots = (AtomicReferenceArray<Object>) read(queue, "buffer");
        long slot = (long) read(queue, "producerIndex");
        inFlight.incrementAndGet();
        field(queue, "producerIndex").set(queue, slot + 1);
        return () -> {
            slots.set((int) slot, event);
            inFlight.decrementAndGet();
        };
    }

    @EachThreadCount
    void aProducerStalledInMidSendHidesNoLaterSendFromTheDrain(Apps apps) throws IllegalAccessException {
        CountDownLatch draining = new CountDownLatch(1);
        App app = build(
                apps, builder -> builder.addObserver(Score.class, "signal", system -> score -> draining.countDown()));
        app.inbox().send(new Score(0));
        Runnable resume = stallInMidSend(app.inbox(), new Ping(1));
        assertThat(app.inbox().send(new Ping(2))).isEqualTo(SendResult.ACCEPTED);
        CompletableFuture<Void> frame = onNewThread(app::update);
        Waits.await(draining);
        resume.run();
        assertThat(frame).succeedsWithin(PATIENCE);
        assertThat(delivered).containsExactly(new Ping(1), new Ping(2));
    }

    @EachThreadCount
    void closingWaitsForAProducerStalledInMidSend(Apps apps) throws IllegalAccessException {
        App app = build(apps, builder -> {});
        app.start();
        Runnable resume = stallInMidSend(app.inbox(), new Ping(1));
        CompletableFuture<Void> closing = onNewThread(app::close);
        while (app.inbox().send(new Score(0)) != SendResult.CLOSED) {
            Thread.onSpinWait();
        }
        assertThat(app.isClosed()).isFalse();
        resume.run();
        assertThat(closing).succeedsWithin(PATIENCE);
        assertThat(delivered).containsExactly(new Ping(1));
    }

    @EachThreadCount
    void aSenderStalledInItsOwnRecordingHoldsUpNeitherAFrameNorClosing(Apps apps) {
        App app = build(apps, builder -> {});
        CountDownLatch recording = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        AtomicReference<SendResult> result = new AtomicReference<>();
        CompletableFuture<Void> sender =
                onNewThread(() -> result.set(app.inbox().submit(commands -> {
                    recording.countDown();
                    Waits.await(resume);
                })));
        Waits.await(recording);
        app.update();
        app.close();
        resume.countDown();
        assertThat(sender).succeedsWithin(PATIENCE);
        assertThat(result).hasValue(SendResult.CLOSED);
    }

    @EachThreadCount
    @EnabledForJreRange(min = JRE.JAVA_21)
    @SuppressWarnings("ThreadPriorityCheck") // A refused sender lets the other virtual threads run.
    void tenThousandVirtualThreadsLoseNoSendEvenWhenOneOfThemCloses(Apps apps) throws Exception {
        int senders = 10_000;
        App app = build(apps, builder -> builder.inboxCapacity(1_000).clock(System::nanoTime));
        app.start();

        CountDownLatch finished = new CountDownLatch(senders);
        ExecutorService virtual = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        CompletableFuture<Void> loop =
                ServerLoop.of(app, Duration.ofNanos(1)).onOverrun(overrun -> {}).start();
        for (int index = 0; index < senders; index++) {
            Ping ping = new Ping(index);
            virtual.execute(() -> {
                while (app.inbox().send(ping) == SendResult.FULL) {
                    Thread.yield();
                }
                finished.countDown();
            });
        }
        Waits.await(finished);
        virtual.execute(app::close);
        assertThat(loop).succeedsWithin(PATIENCE);
        virtual.shutdown();
        assertThat(delivered.stream().mapToInt(Ping::number).sorted().toArray())
                .isEqualTo(IntStream.range(0, senders).toArray());
    }

    @EachThreadCount
    void closingFromAnyCodeInsideAFrameDeliversWhatWasAccepted(Apps apps) throws InterruptedException {
        for (Place place : Place.values()) {
            AtomicReference<App> self = new AtomicReference<>();
            AtomicBoolean first = new AtomicBoolean(true);
            self.set(build(
                    apps,
                    builder -> place.plant.accept(builder, () -> {
                        if (first.getAndSet(false)) {
                            self.get().inbox().send(new Ping(1));
                        }
                        self.get().close();
                    })));
            self.get().world().spawnBatch(200, Health::new);
            self.get().update();
            assertClosedWithOnePing(self.get(), place);
        }
    }

    @EachThreadCount
    void closingFromAnyThreadOutsideAFrameDeliversWhatWasAccepted(Apps apps) throws InterruptedException {
        Map<String, Consumer<App>> closers = Map.of(
                "another thread", app -> onNewThread(app::close).join(),
                "a common pool thread",
                        app -> CompletableFuture.runAsync(app::close, ForkJoinPool.commonPool())
                                .join(),
                "a recording", app -> app.inbox().submit(commands -> app.close()),
                "a decoder", app -> app.inbox().sendNamed("close", app),
                "a World loop's worker", app -> app.world().query().parallelForEach(row -> app.close()),
                "another app's system", app -> apps.run(Systems.doing(app::close)),
                "a continuation",
                        app -> {
                            CompletableFuture<Void> closed =
                                    app.inbox().call(World::entityCount).thenRun(app::close);
                            app.update();
                            closed.join();
                        },
                "an interrupted thread",
                        app -> {
                            Thread.currentThread().interrupt();
                            app.close();
                            assertThat(Thread.interrupted()).isTrue();
                        });
        for (String closer : new TreeSet<>(closers.keySet())) {
            App app = build(
                    apps,
                    builder -> builder.addNamedEvent(
                            "close", payload -> Place.after(((App) payload)::close, new Score(0))));
            app.start();
            app.world().spawnBatch(200, Health::new);
            app.inbox().send(new Ping(1));
            closers.get(closer).accept(app);
            assertClosedWithOnePing(app, closer);
        }
    }

    private void assertClosedWithOnePing(App app, Object closer) throws InterruptedException {
        assertThat(app.isClosed()).as("closed by %s", closer).isTrue();
        assertThat(delivered).as("delivered when closed by %s", closer).containsExactly(new Ping(1));
        delivered.clear();
        Faults.assertNoAppThreadIsLeft();
    }
}
