package dev.heddle.behaviour;

import static dev.heddle.support.SnapshotBytes.throughBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.TaskFailed;
import dev.heddle.TaskWork;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Waits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class TasksTest {
    record Search(int number) {}

    record Save(List<String> rows) {}

    private final List<Object> heard = new ArrayList<>();
    private final List<Integer> worked = Collections.synchronizedList(new ArrayList<>());

    /** The workers that the app has handed over, which a test runs when it wants. */
    private final Queue<Runnable> workers = new ArrayDeque<>();

    private Plugin searching(Executor executor, int limit, TaskWork<Search> work) {
        return builder -> builder.addTask(Search.class, executor, limit, work)
                .addObserver(Ping.class, "found", system -> heard::add)
                .addObserver(TaskFailed.class, "failed", system -> heard::add);
    }

    private Plugin searching() {
        return searching(workers::add, 2, search -> {
            worked.add(search.number());
            if (search.number() < 0) {
                throw new IOException("no path");
            }
            return new Ping(search.number());
        });
    }

    private void work() {
        while (!workers.isEmpty()) {
            workers.remove().run();
        }
    }

    private static void start(App app, Entity owner, int number) {
        app.world().apply(commands -> commands.startTask(owner, new Search(number)));
    }

    @EachThreadCount
    void resultsAndFailuresArriveInTheNextDrainEvenIfTheInboxIsFull(Apps apps) {
        App app = apps.build(builder -> builder.addPlugin(searching()).inboxCapacity(1));
        Entity owner = app.world().spawn();
        IntStream.of(1, 2, 3).forEach(number -> start(app, null, number));
        start(app, owner, -1);
        assertThat(workers).hasSize(2);
        app.inbox().send(new Ping(0));
        work();
        assertThat(heard).isEmpty();
        app.update();
        assertThat(heard)
                .containsExactly(
                        new Ping(0),
                        new Ping(1),
                        new Ping(2),
                        new Ping(3),
                        new TaskFailed(owner, new Search(-1), "java.io.IOException: no path"));
        assertThat(apps.warnings()).singleElement().asString().contains("Search", "failed");
    }

    @EachThreadCount
    void deathOrANewerTaskCancelsOneThatWaitsOrHasFinished(Apps apps) {
        App app = apps.build(searching());
        List<Entity> owners = app.world().spawnBatch(3, Health::new);
        start(app, owners.get(0), 1);
        start(app, owners.get(1), 2);
        work();
        start(app, owners.get(0), 3);
        start(app, owners.get(0), 4);
        start(app, owners.get(2), 5);
        owners.subList(1, 3).forEach(app.world()::despawn);
        work();
        app.update();
        assertThat(worked).containsExactly(1, 2, 4);
        assertThat(heard).containsExactly(new Ping(4));
    }

    @EachThreadCount
    void cancellingInterruptsTheRunningWorkAndNotTheNext(Apps apps) {
        CountDownLatch began = new CountDownLatch(1);
        App app = apps.build(searching(workers::add, 1, search -> {
            if (search.number() == 1) {
                began.countDown();
                while (!Thread.currentThread().isInterrupted()) {
                    LockSupport.park();
                }
            }
            return new Ping(Thread.currentThread().isInterrupted() ? -1 : search.number());
        }));
        Entity owner = app.world().spawn();
        start(app, null, 0);
        start(app, owner, 1);
        start(app, null, 2);
        Future<?> worker = Waits.inBackground(this::work);
        Waits.await(began);
        app.world().despawn(owner);
        Waits.resultOf(worker);
        app.update();
        assertThat(heard).containsExactly(new Ping(0), new Ping(2));
    }

    @EachThreadCount
    void realThreadsKeepToTheLimitAndLoseNothing(Apps apps) {
        ExecutorService pool = Executors.newFixedThreadPool(8);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        try {
            App app = apps.build(builder -> builder.addPlugin(searching(pool, 3, search -> {
                        most.accumulateAndGet(running.incrementAndGet(), Math::max);
                        Ping found = new Ping(search.number());
                        running.decrementAndGet();
                        return found;
                    }))
                    .addSystem(Stage.STARTUP, "ask", system -> {
                        Query query = system.query();
                        Read<Health> health = query.read(Health.class);
                        return () -> query.parallelForEach(row -> row.commands()
                                .startTask(
                                        row.entity(), new Search(health.get(row).value())));
                    }));
            app.world().spawnBatch(3_000, Health::new);
            while (heard.size() < 3_000) {
                app.update();
            }
        } finally {
            pool.shutdown();
        }
        assertThat(heard).doesNotHaveDuplicates().allMatch(Ping.class::isInstance);
        assertThat(most).hasValueBetween(1, 3);
    }

    @EachThreadCount
    void anExecutorThatRefusesFailsTheTask(Apps apps) {
        App app = apps.build(searching(
                worker -> {
                    throw new RejectedExecutionException("shut down");
                },
                1,
                search -> null));
        start(app, null, 1);
        start(app, null, 2);
        app.update();
        assertThat(heard)
                .hasSize(2)
                .allMatch(event ->
                        event instanceof TaskFailed failed && failed.reason().contains("shut down"));
    }

    @EachThreadCount
    void aRestoreStartsThemAgainOrFailsThemVisibly(Apps apps) throws IOException {
        App app = apps.build(searching());
        start(app, app.world().spawn(), 1);
        Snapshot snapshot = throughBytes(app);
        start(app, null, 2);
        work();

        snapshot.restoreInto(app);
        app.update();
        assertThat(worked).as("the task that both have is not run again").containsExactly(1, 2);
        assertThat(heard).containsExactly(new Ping(1));
        heard.clear();
        snapshot.restoreInto(app);
        app.update();
        work();
        app.update();
        assertThat(heard).containsExactly(new Ping(1));

        App without = apps.build(builder -> builder.snapshotRules(rules -> rules.declare(Search.class))
                .addObserver(TaskFailed.class, "failed", system -> heard::add));
        snapshot.restoreInto(without);
        without.update();
        assertThat(heard.get(1))
                .isInstanceOfSatisfying(
                        TaskFailed.class, failed -> assertThat(failed.reason()).contains("Search", "addTask"));
    }

    @EachThreadCount
    void aReplayTakesTheLoggedOutcomesAndThenRunsWhatIsLeft(Apps apps) throws IOException {
        App app = apps.build(searching());
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (Recording recording = Recording.start(app, log, 1)) {
            app.inbox()
                    .submit(commands ->
                            IntStream.of(1, -1).forEach(number -> commands.startTask(null, new Search(number))));
            app.update();
            app.update();
            work();
            app.inbox().submit(commands -> commands.startTask(null, new Search(2)));
            app.update();
            assertThat(recording.gaps()).isEmpty();
        }
        List<Object> recorded = List.copyOf(heard);
        Stream.of(heard, worked, workers).forEach(Collection::clear);

        App replayed = apps.build(searching());
        try (Replay replay = Replay.open(replayed, new ByteArrayInputStream(log.toByteArray()))) {
            assertThat(replay.runToEnd()).isTrue();
        }
        assertThat(heard).hasSize(2).isEqualTo(recorded);
        assertThat(workers).isEmpty();
        replayed.update();
        work();
        assertThat(worked).containsExactly(2);
    }

    @EachThreadCount
    void closingDeliversWhatHasFinishedLetsOwnerlessWorkEndAndWarns(Apps apps) {
        App app = apps.build(searching());
        app.start();
        start(app, null, 1);
        work();
        start(app, app.world().spawn(), 2);
        start(app, null, 3);
        app.close();
        work();
        assertThat(heard).containsExactly(new Ping(1));
        assertThat(worked).containsExactly(1, 3);
        assertThat(apps.warnings()).singleElement().asString().contains("2 background tasks", "snapshot");

        App next = apps.build(searching());
        Snapshot.take(app).restoreInto(next);
        next.update();
        work();
        assertThat(worked).containsExactly(1, 3, 2, 3);
    }

    @EachThreadCount
    void theWorkGetsItsOwnCopyOfTheRequest(Apps apps) {
        App app = apps.build(builder -> builder.addTask(Save.class, workers::add, 1, save -> {
            heard.addAll(save.rows());
            return null;
        }));
        List<String> rows = new ArrayList<>(List.of("sword"));
        app.world().apply(commands -> commands.startTask(null, new Save(rows)));
        rows.clear();
        work();
        assertThat(heard).containsExactly("sword");
        assertThatIllegalStateException()
                .isThrownBy(() -> start(app, null, 1))
                .withMessageContainingAll("Search", "addTask");
    }

    @EachThreadCount
    void closingStartsNothingThatARestoreLeftPending(Apps apps) {
        App saved = apps.build(searching());
        saved.start();
        start(saved, null, 1);
        workers.clear();
        App app = apps.build(searching());
        Snapshot.take(saved).restoreInto(app);
        app.close();
        assertThat(workers).isEmpty();
    }

    @EachThreadCount
    void aBacklogOfOneKindLetsAnotherHaveTheThread(Apps apps) {
        App app = apps.build(builder -> builder.addPlugin(searching(workers::add, 1, search -> {
                    worked.add(search.number());
                    return null;
                }))
                .addTask(Save.class, workers::add, 1, save -> {
                    worked.add(0);
                    return null;
                }));
        IntStream.of(1, 2, 3).forEach(number -> start(app, null, number));
        app.world().apply(commands -> commands.startTask(null, new Save(List.of())));
        work();
        assertThat(worked).containsExactly(1, 0, 2, 3);
    }

    @EachThreadCount
    void aLongBacklogEndsOnAnExecutorThatTurnsToRunningDirectlyOrRefusing(Apps apps) {
        for (Executor later : List.<Executor>of(Runnable::run, worker -> {
            throw new RejectedExecutionException();
        })) {
            AtomicReference<Executor> executor = new AtomicReference<>(workers::add);
            App app = apps.build(
                    searching(worker -> executor.get().execute(worker), 1, search -> new Ping(search.number())));
            IntStream.range(0, 10_000).forEach(number -> start(app, null, number));
            executor.set(later);
            work();
            heard.clear();
            app.update();
            assertThat(heard).hasSize(10_000).allMatch(Ping.class::isInstance);
        }
    }

    @EachThreadCount
    void aResultThatNobodyObservesLeavesTheLogReadable(Apps apps) throws IOException {
        Plugin parts = searching(Runnable::run, 1, search -> new Health(1));
        App app = apps.build(parts);
        start(app, null, 1);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (Recording recording = Recording.start(app, log, 1)) {
            app.update();
            assertThat(recording.gaps()).isEmpty();
        }
        try (Replay replay = Replay.open(apps.build(parts), new ByteArrayInputStream(log.toByteArray()))) {
            assertThat(replay.runToEnd()).isTrue();
        }
    }
}
