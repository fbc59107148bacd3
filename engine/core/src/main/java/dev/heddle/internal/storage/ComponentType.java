package dev.heddle.internal.storage;

import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A component type as one world knows it. Its id indexes arrays, and never affects a result. */
public final class ComponentType {
    public final int id;
    public final Class<?> key;
    public final Layout layout;
    /** Whether each table has a {@link SparseColumn} for it, so that it plays no part in an entity's table. */
    public final boolean sparse;

    private final @Nullable Store sharedTag;

    // All of these are settled while the app is built, before any table exists.
    final List<Requirement> requirements = new ArrayList<>();
    public boolean additionsWatched;
    public boolean changesWatched;

    @Nullable
    Lifecycle lifecycle;

    @Nullable
    ValueIndex index;

    public @Nullable Links links;

    /** How many of {@link Storage#watcher}'s listeners want to hear of its writes. */
    public int watchers;

    /** Where its observers come among those of a despawn. The id would not do, as any query can change that. */
    int despawnOrder;

    ComponentType(int id, Class<?> key, boolean sparse) {
        this.sparse = sparse;
        this.id = id;
        this.key = key;
        layout = Layout.of(key);
        sharedTag = layout.isTag() ? layout.newStore() : null;
    }

    public void watchAdditions() {
        additionsWatched = true;
    }

    public void watchChanges() {
        changesWatched = true;
    }

    public boolean areChangesWatched() {
        return changesWatched;
    }

    public void observe(Lifecycle listener) {
        lifecycle = listener;
    }

    public void setDespawnOrder(int order) {
        despawnOrder = order;
    }

    public @Nullable ValueIndex index() {
        return index;
    }

    boolean isTracked() {
        return additionsWatched || changesWatched || isObserved();
    }

    /** Whether anything must be given its values as they come and go. */
    boolean isObserved() {
        return lifecycle != null || index != null || links != null;
    }

    Store storeForNewTable() {
        return sharedTag != null ? sharedTag : layout.newStore();
    }

    @Override
    public String toString() {
        return Keys.nameOf(key);
    }
}
