package dev.heddle.inspector;

import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import dev.heddle.time.Time;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The way from the server's threads to the running app.
 *
 * <p>They queue jobs, and the driver works on those after each frame, for a fiftieth of the time that has passed. It
 * takes no lock that they hold, and comes here at all only while a page is open. To pause the app, the driver stays
 * here and works on jobs without limit. Once the app has failed it has no driver, and the server's threads read it
 * themselves, one at a time.
 */
final class LiveApp implements AutoCloseable {
    enum Order {
        RUN,
        PAUSE,
        STEP_FRAME,
        STEP_SYSTEM
    }

    private record Task(Job job, CompletableFuture<Object> answer) {}

    private static final int SHARE = 50;
    private static final long LONGEST_SLICE = TimeUnit.MILLISECONDS.toNanos(1);

    /** Code that is not compiled yet overruns its slice by far, and the page should not have to wait that off. */
    private static final long GREATEST_DEBT = TimeUnit.MILLISECONDS.toNanos(5);

    private static final long PAGE_IS_GONE = TimeUnit.SECONDS.toNanos(10);

    /** A browser lets a hidden page ask only once a minute. */
    private static final long PAUSE_IS_FORGOTTEN = TimeUnit.MINUTES.toNanos(2);

    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(10);
    private static final long POLL_MILLIS = 100;

    private final App app;
    private final Edits edits;
    private final History history;
    private final Profiling profiling;
    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean isHooked = new AtomicBoolean();
    private final AtomicReference<Order> order = new AtomicReference<>(Order.RUN);

    /** Wakes a paused driver. */
    private final Semaphore news = new Semaphore(0);

    private volatile CompletableFuture<String> nextPause = new CompletableFuture<>();
    private volatile String pausedAt = "";
    private volatile long pageSeen;
    private volatile long frameSeen = System.nanoTime();
    private volatile boolean isClosed;

    // These belong to the driver.
    private long credit;
    private boolean stepsSystems;

    LiveApp(App app, Edits edits, History history, Profiling profiling) {
        this.app = app;
        this.edits = edits;
        this.history = history;
        this.profiling = profiling;
    }

    void notePage() {
        pageSeen = System.nanoTime();
        hook();
    }

    private void hook() {
        if (isHooked.compareAndSet(false, true)) {
            frameSeen = System.nanoTime();
            Inspect.afterFrame(app, this::afterFrame);
        }
    }

    private boolean wasPageSeenWithin(long nanos) {
        return !isClosed && System.nanoTime() - pageSeen < nanos;
    }

    String pausedAt() {
        return pausedAt;
    }

    boolean isWaitingForFrame() {
        return pausedAt.isEmpty() && System.nanoTime() - frameSeen > TimeUnit.SECONDS.toNanos(2);
    }

    /** Has the driver do a job, and waits for its answer. */
    Object run(Job job) throws InterruptedException {
        Task task = new Task(job, new CompletableFuture<>());
        tasks.add(task);
        wake();
        long start = System.nanoTime();
        while (true) {
            try {
                return task.answer().get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException failed) {
                throw failed.getCause() instanceof Refusal refusal
                        ? refusal
                        : new IllegalStateException(failed.getCause());
            } catch (TimeoutException notYet) {
                workIfFailed(task);
                // Whoever takes a task out of the queue owns it.
                if (((app.isClosed() && Inspect.failureOf(app).isEmpty()) || System.nanoTime() - start > PATIENCE)
                        && tasks.remove(task)) {
                    throw new Refusal(
                            503, app.isClosed() ? "The app has closed." : "The app has run no frame for a while.");
                }
            }
        }
    }

    /** It waits a second after the failure, in which the program's own handling of it has the world to itself. */
    private void workIfFailed(Task waitedFor) {
        boolean isFailed = System.nanoTime() - frameSeen > TimeUnit.SECONDS.toNanos(1);
        while (isFailed && !waitedFor.answer().isDone() && !tasks.isEmpty()) {
            isFailed = Inspect.readIfFailed(app, this::stepNext);
        }
    }

    private void wake() {
        if (news.availablePermits() == 0) {
            news.release();
        }
    }

    /** Gives an order, and waits a little for the app to stop where it should. */
    Map<String, Object> order(Order given) throws InterruptedException {
        CompletableFuture<String> pause = nextPause;
        boolean wasPaused = order.getAndSet(given) == Order.PAUSE;
        wake();
        if (given != Order.RUN && !(given == Order.PAUSE && wasPaused)) {
            try {
                pause.get(2, TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException stillRunning) {
                // The page sees the pause in a later status.
            }
        }
        return Map.of();
    }

    private void afterFrame(World world) {
        try {
            long passed = System.nanoTime() - frameSeen;
            history.afterFrame(
                    world, passed, wasPageSeenWithin(order.get() == Order.RUN ? PAGE_IS_GONE : PAUSE_IS_FORGOTTEN));
            profiling.stopIfUnwatched();
            credit = Math.min(credit + passed / SHARE, LONGEST_SLICE);
            while (credit > 0 && !tasks.isEmpty()) {
                long start = System.nanoTime();
                stepNext(world);
                credit = Math.max(credit - (System.nanoTime() - start), -GREATEST_DEBT);
            }
            if (order.updateAndGet(now -> now == Order.RUN ? now : Order.PAUSE) == Order.PAUSE) {
                pause(world, "after frame " + world.resource(Time.class).frame());
            }
            followOrder();
            edits.submit(world);
        } finally {
            frameSeen = System.nanoTime();
            // A request stamps the time before it hooks, so either it finds the flag down or this finds the stamp.
            isHooked.set(false);
            if (wasPageSeenWithin(PAGE_IS_GONE)
                    || order.get() != Order.RUN
                    || edits.areWaiting()
                    || history.isRecording()
                    || profiling.isOn()) {
                hook();
            }
        }
    }

    private void afterSystem(String system, World world) {
        if (order.compareAndSet(Order.STEP_SYSTEM, Order.PAUSE)) {
            pause(
                    world,
                    "after '" + system + "' in frame "
                            + world.resource(Time.class).frame());
        }
    }

    private void pause(World world, String place) {
        pausedAt = place;
        CompletableFuture<String> reached = nextPause;
        nextPause = new CompletableFuture<>();
        reached.complete(place);
        Inspect.stopClockDuring(world, () -> {
            try {
                while (order.get() == Order.PAUSE) {
                    if (!wasPageSeenWithin(PAUSE_IS_FORGOTTEN) || Inspect.isClosing(app)) {
                        order.set(Order.RUN);
                    } else if (!stepNext(world)) {
                        var unused = news.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS);
                    }
                }
            } catch (InterruptedException interrupted) {
                order.set(Order.RUN);
                Thread.currentThread().interrupt();
            }
        });
        pausedAt = "";
        followOrder();
    }

    private void followOrder() {
        if (stepsSystems != (order.get() == Order.STEP_SYSTEM)) {
            stepsSystems = !stepsSystems;
            Inspect.afterEachSystem(app, stepsSystems ? this::afterSystem : null);
        }
    }

    /** Jobs take turns, so that a long search does not hold up the rest of the page. */
    private boolean stepNext(World world) {
        Task task = tasks.poll();
        if (task != null) {
            try {
                Object answer = task.job().step(world);
                if (answer == null) {
                    tasks.add(task);
                } else {
                    task.answer().complete(answer);
                }
            } catch (RuntimeException | Error thrown) {
                // A value's own code may throw anything, and looking at it must not stop the app.
                task.answer().completeExceptionally(thrown);
            }
        }
        return task != null;
    }

    @Override
    public void close() {
        isClosed = true;
        order.set(Order.RUN);
        wake();
    }
}
