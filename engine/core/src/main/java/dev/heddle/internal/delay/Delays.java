package dev.heddle.internal.delay;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.internal.command.Action;
import dev.heddle.internal.command.HeldCommand;
import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.storage.Dependents;
import dev.heddle.internal.storage.Storage;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A world's delays, sorted by when they are due, so that a frame looks only at those that are. It belongs to the holder
 * of the driver lock.
 */
public final class Delays implements Dependents, SavedPart<Delays.Saved> {
    /** Files hold this record by its name and that of its field. */
    public record Saved(List<SavedDelay> delays) {}

    private record Key(@Nullable Entity owner, String name) {}

    private final Storage storage;
    private final NavigableSet<Delay> virtual = new TreeSet<>();
    private final NavigableSet<Delay> fixed = new TreeSet<>();
    private Map<Key, Delay> byName = new HashMap<>();
    private Long2ObjectHashMap<Delay> latestByOwner = new Long2ObjectHashMap<>();
    private long nextNumber;

    public Delays(Storage storage) {
        this.storage = storage;
        storage.onTrim(() -> {
            byName = new HashMap<>(byName);
            latestByOwner.compact();
        });
    }

    private Time time() {
        return (Time) requireNonNull(storage.resources.find(Time.class));
    }

    private long now(boolean isFixed) {
        return (isFixed ? time().fixedElapsed() : time().virtualElapsed()).toNanos();
    }

    private NavigableSet<Delay> queue(boolean isFixed) {
        return isFixed ? fixed : virtual;
    }

    /** Sets a delay on the clock that applies now, and says whether it did, which it does not for a dead owner. */
    public boolean set(Action.SetDelay delay) {
        return set(
                new SavedDelay(delay.nanos(), time().isInFixedStage(), delay.owner(), delay.name(), delay.commands()));
    }

    /** Likewise, for one that has its clock already, and whose time counts from now. */
    public boolean set(SavedDelay delay) {
        long due = now(delay.isFixed()) + Math.max(0, delay.nanos());
        return add(new SavedDelay(
                due < 0 ? Long.MAX_VALUE : due, delay.isFixed(), delay.owner(), delay.name(), delay.commands()));
    }

    private boolean add(SavedDelay setting) {
        Delay delay = new Delay(nextNumber++, setting);
        if (delay.owner != null && !storage.isAlive(delay.owner.bits())) {
            return false;
        }
        if (delay.name != null) {
            cancel(delay.owner, delay.name);
            byName.put(new Key(delay.owner, delay.name), delay);
        }
        if (delay.owner != null) {
            if (latestByOwner.isEmpty()) {
                storage.tellOfDespawns(this);
            }
            delay.earlier = latestByOwner.put(delay.owner.bits(), delay);
            if (delay.earlier != null) {
                delay.earlier.later = delay;
            }
        }
        return queue(delay.isFixed).add(delay);
    }

    public void cancel(@Nullable Entity owner, String name) {
        Delay delay = byName.get(new Key(owner, name));
        if (delay != null) {
            remove(delay);
        }
    }

    private void remove(Delay delay) {
        queue(delay.isFixed).remove(delay);
        if (delay.name != null) {
            byName.remove(new Key(delay.owner, delay.name));
        }
        if (delay.earlier != null) {
            delay.earlier.later = delay.later;
        }
        if (delay.later != null) {
            delay.later.earlier = delay.earlier;
        } else if (delay.owner != null && delay.earlier != null) {
            latestByOwner.put(delay.owner.bits(), delay.earlier);
        } else if (delay.owner != null) {
            latestByOwner.remove(delay.owner.bits());
        }
    }

    public Optional<Duration> timeLeft(@Nullable Entity owner, String name) {
        return Optional.ofNullable(byName.get(new Key(owner, name)))
                .map(delay -> Duration.ofNanos(delay.save(now(delay.isFixed)).nanos()));
    }

    /** An entity's delays in the order in which they are due, with the time that each has left. */
    public List<SavedDelay> of(long owner) {
        return Stream.iterate(latestByOwner.get(owner), Objects::nonNull, delay -> delay.earlier)
                .sorted()
                .map(delay -> delay.save(now(delay.isFixed)))
                .toList();
    }

    /**
     * Hands over the name and commands of each delay that is due on a clock. One that they set waits for the next call,
     * so this one ends.
     */
    public void takeDue(boolean isFixed, BiConsumer<@Nullable String, List<HeldCommand>> applying) {
        NavigableSet<Delay> queue = queue(isFixed);
        if (queue.isEmpty()) {
            return;
        }
        long now = now(isFixed);
        for (long firstNew = nextNumber; !queue.isEmpty(); ) {
            Delay first = queue.first();
            if (first.due > now || first.number >= firstNew) {
                break;
            }
            remove(first);
            applying.accept(first.name, first.commands);
        }
    }

    @Override
    public boolean existFor(long id) {
        return latestByOwner.containsKey(id);
    }

    @Override
    public void despawned(long id) {
        for (Delay delay = latestByOwner.get(id); delay != null; delay = delay.earlier) {
            remove(delay);
        }
    }

    @Override
    public Class<Saved> savedAs() {
        return Saved.class;
    }

    @Override
    public @Nullable Saved save() {
        return virtual.isEmpty() && fixed.isEmpty()
                ? null
                : new Saved(Stream.concat(virtual.stream(), fixed.stream())
                        .map(delay -> delay.save(0))
                        .toList());
    }

    @Override
    public Runnable prepare(@Nullable Saved saved, Consumer<String> differences) {
        List<SavedDelay> delays = saved == null ? List.of() : List.copyOf(saved.delays);
        return () -> {
            virtual.clear();
            fixed.clear();
            byName = new HashMap<>();
            latestByOwner = new Long2ObjectHashMap<>();
            delays.forEach(this::add);
        };
    }
}
