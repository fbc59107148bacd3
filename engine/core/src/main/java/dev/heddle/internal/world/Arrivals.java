package dev.heddle.internal.world;

import dev.heddle.internal.schema.SavedPart;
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
     * that of its field.
     */
    public record Saved(Map<String, Long> times) {}

    private Map<String, Long> times = new LinkedHashMap<>();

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
        return times.isEmpty() ? null : new Saved(times);
    }

    @Override
    public Runnable prepare(@Nullable Saved saved, Consumer<String> differences) {
        Map<String, Long> restored = new LinkedHashMap<>(saved == null ? Map.of() : saved.times);
        return () -> times = restored;
    }
}
