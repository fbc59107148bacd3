package dev.heddle.internal.system;

import dev.heddle.internal.message.ChannelReader;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.snapshot.frozen.Freezer;
import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.snapshot.image.SystemImage;
import dev.heddle.internal.storage.LastRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one system or observer carries from run to run, and so all that a snapshot holds of it. Readers and local
 * state are matched by name and then by order, and conditions by order alone.
 */
public final class Memory {
    private static final SystemImage.Ticks NEVER = new SystemImage.Ticks(0, 0);

    final List<LastRun> lastRuns = new ArrayList<>(1);
    final List<ChannelReader<?>> readers = new ArrayList<>(0);
    final List<LocalState<?>> locals = new ArrayList<>(0);

    /** Whether it is a run-once system that has finished. */
    boolean done;

    private final Scope scope;

    Memory(Scope scope) {
        this.scope = scope;
    }

    public String name() {
        return scope.origin().name;
    }

    public Stream<Class<?>> localTypes() {
        return locals.stream().map(local -> local.type);
    }

    public SystemImage save(Freezer freezer) {
        return new SystemImage(
                name(),
                scope.turns(),
                done,
                lastRuns.stream().map(LastRun::save).toList(),
                readers.stream().map(ChannelReader::save).toList(),
                locals.stream().map(local -> local.save(freezer)).toList());
    }

    /**
     * Returns what puts it back as it was saved, which must follow the channels' restore. With no image it starts anew.
     */
    public Runnable prepare(@Nullable SystemImage image, long seed, Thawer thawer) {
        SystemImage saved = image != null ? image : new SystemImage(name(), 0, false, List.of(), List.of(), List.of());
        List<Runnable> loads = new ArrayList<>();
        List<SystemImage.Reader> places = new ArrayList<>(saved.readers());
        readers.forEach(reader -> loads.add(reader.prepare(places, thawer)));
        List<SystemImage.Value> values = new ArrayList<>(saved.locals());
        for (LocalState<?> local : locals) {
            Optional<SystemImage.Value> own = values.stream()
                    .filter(value -> value.name().equals(local.name))
                    .findFirst();
            own.ifPresent(values::remove);
            loads.add(local.prepare(own, thawer));
        }
        values.forEach(value -> thawer.report(
                scope.subject() + " no longer has the saved local state '" + value.name() + "', which was dropped."));
        return () -> {
            loads.forEach(Runnable::run);
            scope.reset();
            scope.setRandomness(seed, saved.turns());
            done = saved.done();
            for (int index = 0; index < lastRuns.size(); index++) {
                lastRuns.get(index)
                        .load(index < saved.lastRuns().size() ? saved.lastRuns().get(index) : NEVER);
            }
        };
    }
}
