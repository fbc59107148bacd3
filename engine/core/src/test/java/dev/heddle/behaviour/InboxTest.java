package dev.heddle.behaviour;

import static dev.heddle.SendResult.ACCEPTED;
import static dev.heddle.SendResult.FULL;
import static dev.heddle.Stage.FIRST;
import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.STARTUP;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.observing;
import static dev.heddle.support.Systems.withResource;
import static dev.heddle.support.Waits.await;
import static dev.heddle.support.Waits.inBackground;
import static dev.heddle.support.Waits.resultOf;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Inbox;
import dev.heddle.Query;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Waits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InboxTest {
    private final List<Object> log = new ArrayList<>();
    private App app;

    private Inbox start(Apps apps, Plugin more) {
        app = apps.build(b -> b.fixedStep(ofMillis(10))
                .addObserver(Ping.class, "log", system -> ping -> log.add(ping.number()))
                .addPlugin(more));
        return app.inbox();
    }

    @EachThreadCount
    void anEventArrivesOnceAtTheStartOfTheNextFrame(Apps apps) {
        Inbox inbox = start(
                apps,
                b -> b.addObserver(
                                Ping.class,
                                "score",
                                observing((ping, commands) -> commands.insertResource(new Score(ping.number()))))
                        .addSystem(STARTUP, "startup", doing(() -> log.add("startup")))
                        .addSystem(FIRST, "first", withResource(Score.class, log::add))
                        .addSystem(FIXED_UPDATE, "step", withResource(Score.class, log::add)));
        assertThat(inbox.send(new Ping(7))).isEqualTo(ACCEPTED);
        assertThat(log).isEmpty();
        app.advance(ofMillis(10));
        app.update();
        assertThat(log).containsExactly("startup", 7, new Score(7), new Score(7), new Score(7));
    }

    @EachThreadCount
    void eventsBuffersAndCallsShareOneOrder(Apps apps) {
        Inbox inbox = start(apps, b -> {});
        inbox.send(new Ping(1));
        inbox.submit(commands -> commands.run(world -> log.add("submit")));
        Future<Boolean> call = inbox.call(world -> log.add("call"));
        inbox.send(new Ping(3));
        app.update();
        assertThat(log).containsExactly(1, "submit", "call", 3);
        assertThat(resultOf(call)).isTrue();
    }

    @EachThreadCount
    void concurrentSendersEachKeepTheirOrder(Apps apps) {
        Inbox inbox = start(apps, b -> {});
        List<Future<?>> senders = IntStream.range(0, 4)
                .<Future<?>>mapToObj(sender -> inBackground(() -> {
                    for (int number = 0; number < 1_000; number++) {
                        assertThat(inbox.send(new Ping(sender * 1_000 + number)))
                                .isEqualTo(ACCEPTED);
                    }
                }))
                .toList();
        while (!senders.stream().allMatch(Future::isDone)) {
            app.update();
        }
        senders.forEach(sender -> resultOf(sender));
        app.update();
        assertThat(log.stream()
                        .sorted(Comparator.comparing(number -> (int) number / 1_000))
                        .toList())
                .isEqualTo(IntStream.range(0, 4_000).boxed().toList());
    }

    @EachThreadCount
    void whatIsSentAfterTheDrainWaitsForTheNextFrame(Apps apps) {
        Inbox inbox = start(
                apps, b -> b.addSystem(FIRST, "send", doing(() -> app.inbox().send(new Ping(-1)))));
        for (boolean paused : List.of(false, true)) {
            for (int steps : List.of(0, 1, 3)) {
                app.setPaused(paused);
                app.beginFrame(ZERO);
                log.clear();
                for (int step = 0; step < steps; step++) {
                    inbox.send(new Ping(step));
                    app.runFixedStep(ofMillis(1));
                }
                app.endFrame();
                assertThat(log).isEmpty();
                app.update();
                assertThat(log).isEqualTo(IntStream.range(-1, steps).boxed().toList());
            }
        }
    }

    @EachThreadCount
    void anObserverThatSendsGetsOneEventAFrame(Apps apps) {
        start(
                        apps,
                        b -> b.addObserver(
                                Ping.class,
                                "echo",
                                system -> ping -> app.inbox().send(new Ping(ping.number() + 1))))
                .send(new Ping(1));
        app.update();
        app.update();
        app.update();
        assertThat(log).containsExactly(1, 2, 3);
    }

    @EachThreadCount
    void anEventSeesTheCommandsOfTheOneBefore(Apps apps) {
        Inbox inbox = start(
                apps,
                b -> b.addObserver(Ping.class, "spawn", system -> {
                    Query query = system.query();
                    Commands commands = system.commands();
                    return ping -> {
                        log.add("saw " + query.count());
                        commands.spawn();
                    };
                }));
        inbox.send(new Ping(1));
        inbox.send(new Ping(2));
        app.update();
        assertThat(log).containsExactly(1, "saw 0", 2, "saw 1");
    }

    @EachThreadCount
    void aFullInboxRefusesUntilItIsDrained(Apps apps) {
        for (int capacity : List.of(1, 1_000, 1_024)) {
            Inbox inbox = start(apps, b -> b.inboxCapacity(capacity));
            log.clear();
            assertThat(IntStream.range(0, capacity).mapToObj(number -> inbox.send(new Ping(number))))
                    .containsOnly(ACCEPTED);
            assertThat(List.of(inbox.send(new Ping(-1)), inbox.submit(Commands::spawn)))
                    .containsOnly(FULL);
            assertThatThrownBy(() -> inbox.call(World::spawn).getNow(null))
                    .hasCauseInstanceOf(RejectedExecutionException.class);
            app.update();
            assertThat(log).hasSize(capacity);
            assertThat(inbox.send(new Ping(0))).isEqualTo(ACCEPTED);
        }
        assertThat(apps.warnings())
                .isNotEmpty()
                .allMatch(warning -> warning.contains("FULL") && warning.contains("inboxCapacity"));
    }

    @EachThreadCount
    void anAppGetsOnlyItsOwnEventsAndIgnoresUnobservedOnes(Apps apps) {
        App other = apps.build(b -> {});
        start(apps, b -> {}).send(new Ping(1));
        other.inbox().send(new Ping(2));
        other.update();
        app.update();
        assertThat(log).containsExactly(1);
        assertThat(apps.warnings()).isEmpty();
    }

    @EachThreadCount
    void aResourceCarriesEventsToTheNextStep(Apps apps) {
        record Pending(List<Integer> numbers) {}
        List<List<Integer>> steps = new ArrayList<>();
        Inbox inbox = start(
                apps,
                b -> b.addResource(new Pending(new ArrayList<>()))
                        .addObserver(Ping.class, "keep", system -> {
                            WriteResource<Pending> pending = system.writeResource(Pending.class);
                            return ping -> pending.get().numbers().add(ping.number());
                        })
                        .addSystem(FIXED_UPDATE, "take", system -> {
                            WriteResource<Pending> pending = system.writeResource(Pending.class);
                            return () -> {
                                steps.add(pending.get().numbers());
                                pending.set(new Pending(new ArrayList<>()));
                            };
                        }));
        inbox.send(new Ping(1));
        inbox.send(new Ping(2));
        app.advance(ZERO);
        inbox.send(new Ping(3));
        app.advance(ofMillis(20));
        assertThat(steps).containsExactly(List.of(1, 2, 3), List.of());
    }

    @EachThreadCount
    void submitRecordsNowAndQueuesNothingIfThatThrows(Apps apps) {
        Inbox inbox = start(apps, b -> {});
        List<Commands> kept = new ArrayList<>();
        assertThatNullPointerException()
                .isThrownBy(() -> inbox.submit(commands -> {
                    kept.add(commands);
                    commands.spawn();
                    commands.despawn(null);
                }));
        assertIllegalState(kept.get(0)::spawn, "Inbox.submit");
        app.update();
        assertThat(app.world().entityCount()).isZero();
    }

    @EachThreadCount
    void aBlockedContinuationStallsNeitherTheFrameNorOtherFutures(Apps apps) {
        Inbox inbox = start(apps, b -> {});
        CountDownLatch released = new CountDownLatch(1);
        Future<Thread> continued = inbox.call(World::spawn).thenApply(entity -> {
            await(released);
            return Thread.currentThread();
        });
        Future<Integer> count = inbox.call(World::entityCount);
        app.update();
        assertThat(resultOf(count)).isOne();
        released.countDown();
        assertThat(resultOf(continued)).isNotSameAs(Thread.currentThread());
    }

    @Test
    void blockingContinuationsTakeFewThreadsAndHoldUpNobodyWhoWaitsForACall()
            throws InterruptedException, ExecutionException {
        CountDownLatch release = new CountDownLatch(1);
        try (App app = App.builder().threads(1).build()) {
            List<CompletableFuture<Void>> blocked = new ArrayList<>();
            for (int call = 0; call < 1_000; call++) {
                blocked.add(app.inbox().call(World::entityCount).thenRun(() -> Waits.await(release)));
            }
            CompletableFuture<Integer> direct = app.inbox().call(World::entityCount);
            CompletableFuture<Integer> derived =
                    app.inbox().call(World::entityCount).thenApply(count -> count + 1);
            app.update();

            try {
                assertThat(direct.get()).isZero();
                assertThat(derived.join()).isOne();
                assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> thread.getName().startsWith("heddle-future"))
                        .hasSizeBetween(5, 257);
            } finally {
                release.countDown();
            }
            blocked.forEach(Waits::resultOf);
        }
    }

    @Test
    void continuationsThatWaitForFurtherCallsAllFinish() {
        try (App app = App.builder().threads(1).build()) {
            Supplier<CompletableFuture<Integer>> call = () -> app.inbox().call(World::entityCount);
            CompletableFuture<Void> all = CompletableFuture.allOf(Stream.generate(() -> call.get()
                            .thenRun(() -> CompletableFuture.allOf(call.get(), call.get())
                                    .join()))
                    .limit(300)
                    .toArray(CompletableFuture<?>[]::new));

            while (!all.isDone() && !Thread.currentThread().isInterrupted()) {
                app.update();
            }

            assertThat(all).isCompleted();
        }
    }
}
