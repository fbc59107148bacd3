package dev.heddle.model;

import dev.heddle.Entity;
import java.util.ArrayList;
import java.util.List;

/**
 * The model's background tasks, whose work is done at once, so that the next drain delivers them in the order of their
 * starts.
 */
final class ModelTasks {
    private record Task(long number, Entity owner, long seed) {}

    private final ModelApp app;
    private final List<Task> pending = new ArrayList<>();
    private long started;

    ModelTasks(ModelApp app) {
        this.app = app;
    }

    boolean areAnyPending() {
        return !pending.isEmpty();
    }

    /** Says whether its owner, if it has one, was alive. */
    boolean start(Entity owner, long seed) {
        if (owner != null && !app.world.isAlive(owner)) {
            return false;
        }
        cancelThoseOf(owner);
        return pending.add(new Task(started++, owner, seed));
    }

    void cancelThoseOf(Entity owner) {
        app.meetIf(pending.removeIf(task -> owner != null && owner.equals(task.owner)), Feature.TASK_CANCELLED);
    }

    void copy(Entity owner, Entity clone) {
        pending.stream().filter(task -> owner.equals(task.owner)).toList().forEach(task -> start(clone, task.seed));
    }

    void deliver() {
        for (Task task : List.copyOf(pending)) {
            if (pending.remove(task)) {
                app.meet(Feature.TASK_DELIVERED);
                app.world.begin();
                app.commands.trigger(new Command.Pong(task.seed));
            }
        }
    }
}
