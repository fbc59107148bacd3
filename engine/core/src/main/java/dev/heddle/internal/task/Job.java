package dev.heddle.internal.task;

import dev.heddle.TaskWork;
import dev.heddle.internal.command.Action;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.types.Keys;
import java.util.Queue;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task's work. The driver makes and cancels it, and a thread of the executor runs it. Unless it is
 * cancelled first, it then adds itself to the queue of finished jobs, which publishes its outcome to the driver.
 */
final class Job extends FutureTask<@Nullable Object> {
    final long number;
    private final String requestName;
    private final Queue<Job> finished;
    private final Warning failures;
    private @Nullable Object event;
    private @Nullable String failure;

    Job(long number, Object request, TaskWork<Object> work, Queue<Job> finished, Warning failures) {
        super(() -> {
            Object result = work.run(request);
            if (result != null) {
                Keys.requireEvent(result);
            }
            return result;
        });
        this.number = number;
        requestName = Keys.nameOf(Keys.of(request));
        this.finished = finished;
        this.failures = failures;
    }

    @Override
    protected void set(@Nullable Object result) {
        event = result;
        super.set(result);
    }

    /** It also fails a job that cannot be run. The warning comes from here, since the app may have closed. */
    @Override
    protected void setException(Throwable thrown) {
        failure = thrown.toString();
        super.setException(thrown);
        if (!isCancelled()) {
            if (thrown instanceof InterruptedException) {
                // The executor is being stopped, which its worker must notice.
                Thread.currentThread().interrupt();
            }
            failures.log(
                    () -> "The background task for a " + requestName
                            + " failed. Observers of TaskFailed hear of it, unless the app has closed.",
                    thrown);
        }
    }

    @Override
    protected void done() {
        if (!isCancelled()) {
            finished.add(this);
        }
    }

    Action.FinishTask outcome() {
        return new Action.FinishTask(number, event, failure);
    }
}
