package dev.heddle.internal.task;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.TaskFailed;
import dev.heddle.internal.command.Action;
import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.storage.Dependents;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A world's background tasks. It belongs to the holder of the driver lock, but for the queue of finished jobs.
 *
 * <p>A task is <em>pending</em> from the command that starts it until its outcome is delivered or it is cancelled. That
 * is all that the world knows, and what a snapshot holds. Whether it has a {@link Job} that really runs is no part of
 * the world: a replay gives it none, and takes the outcome from the log. After a restore or a replay, the next drain
 * gives a job to each that lacks one.
 */
public final class Tasks implements Dependents, SavedPart<Tasks.Saved> {
    /** Files hold this record and the next by their names and those of their fields. */
    public record Saved(long nextNumber, List<Pending> pending) {}

    record Pending(long number, Action.StartTask start) {}

    private static final class Task {
        final long number;
        final @Nullable Entity owner;
        final Object request;

        @Nullable
        Job job;

        Task(long number, @Nullable Entity owner, Object request) {
            this.number = number;
            this.owner = owner;
            this.request = request;
        }

        Action.StartTask start() {
            return new Action.StartTask(owner, request);
        }
    }

    private final Storage storage;
    private final AppSnapshotRules rules;
    private final BooleanSupplier isReplaying;
    private final Map<Class<?>, JobQueue> queues = new HashMap<>();
    private final Map<Long, Task> pending = new LinkedHashMap<>();
    private final Long2ObjectHashMap<List<Task>> byOwner = new Long2ObjectHashMap<>();
    private final Queue<Job> finished = new ConcurrentLinkedQueue<>();
    private final Warning failures = new Warning();
    private long nextNumber;
    private boolean anyLacksAJob;
    private boolean closed;

    public Tasks(Storage storage, AppSnapshotRules rules, BooleanSupplier isReplaying) {
        this.storage = storage;
        this.rules = rules;
        this.isReplaying = isReplaying;
    }

    public void addType(Class<?> requestType, TaskType type) {
        queues.put(requestType, new JobQueue(type));
    }

    /** Says whether it started the task, which it does not for a dead owner. */
    public boolean start(Action.StartTask start) {
        if (start.request() != null && !queues.containsKey(Keys.of(start.request()))) {
            throw noSuchTask(start.request());
        }
        if (closed) {
            throw new IllegalStateException(
                    "The app is closed, so no task's result could be delivered. Do the work directly.");
        }
        return resume(start);
    }

    private static IllegalStateException noSuchTask(Object request) {
        return new IllegalStateException(
                "The app has no task for a " + Keys.nameOf(Keys.of(request)) + ". Call addTask on the builder.");
    }

    /** Like {@link #start}, for a task from another app. If this one has no such task, it fails in the next drain. */
    public boolean resume(Action.StartTask start) {
        Entity owner = start.owner();
        if (start.request() == null || (owner != null && !storage.isAlive(owner.bits()))) {
            return false;
        }
        Task task = new Task(nextNumber, owner, copyOf(start.request()));
        nextNumber++;
        if (owner != null) {
            tasksOf(owner.bits()).stream()
                    .filter(older -> Keys.of(older.request) == Keys.of(task.request))
                    .forEach(this::cancel);
        }
        add(task);
        // It must not overtake the older tasks that a restore has left without a job.
        if (closed || anyLacksAJob || isReplaying.getAsBoolean()) {
            anyLacksAJob = true;
        } else {
            launch(task);
        }
        return true;
    }

    /** The world and the work each get their own, so that neither can change what the other reads. */
    private Object copyOf(Object request) {
        try {
            return Thawer.copyOf(request, rules);
        } catch (ValueException refused) {
            throw new IllegalArgumentException(
                    "The request of a task must be a value that snapshots can hold: " + refused.explain(),
                    refused.getCause());
        }
    }

    private void add(Task task) {
        pending.put(task.number, task);
        if (task.owner != null) {
            storage.tellOfDespawns(this);
            byOwner.computeIfAbsent(task.owner.bits(), (long owner) -> new ArrayList<>(1))
                    .add(task);
        }
    }

    private void launch(Task task) {
        JobQueue queue = queues.get(Keys.of(task.request));
        if (queue == null) {
            task.job = new Job(task.number, task.request, request -> null, finished, failures);
            task.job.setException(noSuchTask(task.request));
        } else {
            task.job = new Job(task.number, copyOf(task.request), queue.taskWork(), finished, failures);
            queue.add(task.job);
        }
    }

    private void forget(Task task) {
        pending.remove(task.number);
        List<Task> owned = task.owner == null ? null : byOwner.get(task.owner.bits());
        if (owned != null && owned.remove(task) && owned.isEmpty()) {
            byOwner.remove(requireNonNull(task.owner).bits());
        }
    }

    private void stopWork(Task task) {
        JobQueue queue = queues.get(Keys.of(task.request));
        if (queue != null && task.job != null) {
            queue.cancel(task.job);
        }
    }

    private void cancel(Task task) {
        forget(task);
        stopWork(task);
    }

    private List<Task> tasksOf(long owner) {
        List<Task> owned = byOwner.get(owner);
        return owned == null ? List.of() : List.copyOf(owned);
    }

    /** What would start an entity's tasks again. */
    public List<Action.StartTask> of(long owner) {
        return tasksOf(owner).stream().map(Task::start).toList();
    }

    public boolean isIdle() {
        return !anyLacksAJob && finished.isEmpty();
    }

    /** Hands over the outcomes that are there now, and counts them. It is part of the inbox's drain. */
    public int drain(Consumer<Action.FinishTask> delivery) {
        if (anyLacksAJob && !isReplaying.getAsBoolean()) {
            anyLacksAJob = false;
            pending.values().stream().filter(task -> task.job == null).toList().forEach(this::launch);
        }
        int delivered = 0;
        for (int due = finished.size(); due > 0; due--) {
            Job job = finished.remove();
            Task task = pending.get(job.number);
            if (task != null && task.job == job) {
                delivery.accept(job.outcome());
                delivered++;
            }
        }

        return delivered;
    }

    /** Ends a task, and returns the event for its observers, if there is one. */
    public @Nullable Object finish(Action.FinishTask outcome) {
        Task task = pending.get(outcome.number());
        if (task == null) {
            return null;
        }
        forget(task);
        return outcome.failure() == null
                ? outcome.event()
                : new TaskFailed(task.owner, task.request, outcome.failure());
    }

    /**
     * Precedes the last drain. Work that a restore or a replay has left pending must not start just because the app
     * closes.
     */
    public void resumeNoMore() {
        anyLacksAJob = false;
    }

    /** The tasks stay pending, so that a last snapshot holds them. */
    public void close() {
        closed = true;
        long ofEntities =
                pending.values().stream().filter(task -> task.owner != null).count();
        pending.values().stream().filter(task -> task.owner != null).forEach(this::stopWork);
        if (!pending.isEmpty() && !isReplaying.getAsBoolean()) {
            Warning.once(
                    "The app closed with " + pending.size()
                            + " background tasks pending, whose results it will not deliver. The " + ofEntities
                            + " that belong to an entity were stopped, and any other that had been started runs to its end. A snapshot of the closed app starts them all again.");
        }
    }

    @Override
    public boolean existFor(long id) {
        return byOwner.containsKey(id);
    }

    @Override
    public void despawned(long id) {
        tasksOf(id).forEach(this::cancel);
    }

    @Override
    public Class<Saved> savedAs() {
        return Saved.class;
    }

    @Override
    public @Nullable Saved save() {
        return nextNumber == 0
                ? null
                : new Saved(
                        nextNumber,
                        pending.values().stream()
                                .map(task -> new Pending(task.number, task.start()))
                                .toList());
    }

    @Override
    public Runnable prepare(@Nullable Saved saved, Consumer<String> differences) {
        List<Task> restored = new ArrayList<>();
        for (Pending task : saved == null ? List.<Pending>of() : saved.pending) {
            Object request = task.start.request();
            if (request == null) {
                differences.accept(
                        "A pending background task was dropped, since its request is discarded or transient.");
            } else {
                restored.add(new Task(task.number, task.start.owner(), request));
            }
        }
        // An app that rolls back in every frame would otherwise never get a result.
        Set<Task> unchanged = restored.stream().filter(this::isRunningAlready).collect(Collectors.toSet());
        return () -> {
            for (Task task : unchanged) {
                Task old = requireNonNull(pending.get(task.number));
                task.job = old.job;
                forget(old);
            }
            List.copyOf(pending.values()).forEach(this::cancel);
            restored.forEach(this::add);
            nextNumber = saved == null ? 0 : saved.nextNumber;
            anyLacksAJob = !restored.isEmpty();
        };
    }

    private boolean isRunningAlready(Task restored) {
        Task present = pending.get(restored.number);
        return present != null && present.start().equals(restored.start()) && !isReplaying.getAsBoolean();
    }
}
