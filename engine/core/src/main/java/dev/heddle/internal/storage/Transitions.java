package dev.heddle.internal.storage;

import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The cached transitions that one change of signature makes, by source table. */
final class Transitions {
    private final Tables tables;
    private final List<ComponentType> inserted;
    private final Consumer<BitSet> change;
    private final Int2ObjectHashMap<Transition> bySource = new Int2ObjectHashMap<>();
    private @Nullable Transition latest;

    Transitions(Tables tables, List<ComponentType> inserted, Consumer<BitSet> change) {
        this.inserted = inserted;
        this.tables = tables;
        this.change = change;
    }

    Transition from(Table source) {
        Transition transition = latest;
        if (transition == null || transition.source != source) {
            transition = findOrCreate(source);
            latest = transition;
        }
        return transition;
    }

    private Transition findOrCreate(Table source) {
        Transition transition = bySource.get(source.index);
        if (transition == null) {
            BitSet signature = (BitSet) source.signature.clone();
            change.accept(signature);
            transition = new Transition(source, tables.with(signature), inserted);
            bySource.put(source.index, transition);
        }
        return transition;
    }
}
