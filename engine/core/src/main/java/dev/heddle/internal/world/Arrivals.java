package dev.heddle.internal.world;

import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.storage.FreeIds;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The groups of entities that have been put into a world, so that none is put in twice. It changes under exclusive
 * access.
 */
public final class Arrivals implements SavedPart<Arrivals.Saved> {
    /**
     * The virtual time in nanoseconds at which each group came, oldest first. Files hold this record by its name and
     * those of its fields.
     */
    public record Saved(Map<String, Long> times, int cleared) {}

    private Map<String, Long> times = new LinkedHashMap<>();

    private int cleared;

    /**
     * Stands for an entity that stayed behind. It has generation 0, which no entity ever has, and equals no other such
     * id.
     */
    public long newClearedId() {
        return Integer.toUnsignedLong(FreeIds.MAX_SLOTS + cleared++);
    }

    public boolean has(String group) {
        return times.containsKey(group);
    }

    public void add(String group, long nanos) {
        times.put(group, nanos);
    }

    public void forgetUpTo(long nanos) {
        Iterator<Long> oldestFirst = times.values().iterator();
        while (oldestFirst.hasNext() && oldestFirst.next() <= nanos) {
            oldestFirst.remove();
        }
    }

    @Override
    public Class<Saved> savedAs() {
        return Saved.class;
    }

    @Override
    public @Nullable Saved save() {
        return times.isEmpty() && cleared == 0 ? null : new Saved(times, cleared);
    }

    @Override
    public Runnable prepare(@Nullable Saved saved, Consumer<String> differences) {
        Map<String, Long> restored = new LinkedHashMap<>(saved == null ? Map.of() : saved.times);
        return () -> {
            times = restored;
            cleared = saved == null ? 0 : saved.cleared;
        };
    }
}
