package dev.heddle.internal.storage;

import java.util.BitSet;
import java.util.function.Consumer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The cached transitions that one change of signature makes, by source table. */
final class Transitions {
    private final Tables tables;
    private final Consumer<BitSet> change;
    private final Int2ObjectHashMap<Transition> bySource = new Int2ObjectHashMap<>();
    private @Nullable Transition latest;

    Transitions(Tables tables, Consumer<BitSet> change) {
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
            transition = new Transition(source, tables.with(signature));
            bySource.put(source.index, transition);
        }
        return transition;
    }
}
