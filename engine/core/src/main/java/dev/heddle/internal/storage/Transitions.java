package dev.heddle.internal.storage;

import java.util.BitSet;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The cached transitions that one change of signature makes, by source table. */
final class Transitions {
    private final Tables tables;
    private final List<ComponentType> inserted;
    private final List<ComponentType> removed;
    private final Int2ObjectHashMap<Transition> bySource = new Int2ObjectHashMap<>();
    private @Nullable Transition latest;

    Transitions(Tables tables, List<ComponentType> inserted, List<ComponentType> removed) {
        this.inserted = inserted;
        this.tables = tables;
        this.removed = removed;
    }

    Transition from(Table source) {
        Transition transition = latest;
        if (transition == null || transition.source != source) {
            transition = findOrCreate(source);
            latest = transition;
        }
        return transition;
    }

    /** It changes nothing, so many threads may ask at once. */
    @Nullable
    Transition find(int sourceIndex) {
        return bySource.get(sourceIndex);
    }

    private Transition findOrCreate(Table source) {
        Transition transition = bySource.get(source.index);
        if (transition == null) {
            BitSet signature = (BitSet) source.signature.clone();
            inserted.forEach(type -> signature.set(type.id, !type.sparse));
            removed.forEach(type -> signature.clear(type.id));
            transition = new Transition(source, tables.with(signature), inserted, removed);
            bySource.put(source.index, transition);
        }
        return transition;
    }
}
