package dev.heddle.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Index;
import dev.heddle.internal.storage.ValueIndex;
import java.util.List;
import java.util.Optional;

/** A context's lookups in one index. */
public final class IndexReader<T> implements Index<T> {
    private final RunContext context;
    private final ValueIndex index;
    private final String description;

    public IndexReader(RunContext context, ValueIndex index) {
        this.context = context;
        this.index = index;
        description = "its index of " + index.type();
    }

    @Override
    public Optional<Entity> find(T key) {
        requireUsable(key);
        return Optional.ofNullable(index.find(key));
    }

    @Override
    public List<Entity> findAll(T key) {
        requireUsable(key);
        return index.findAll(key);
    }

    private void requireUsable(T key) {
        requireNonNull(key, "The key is null.");
        context.requireRunning(description);
        context.requireSafeToFind(index.type());
    }
}
