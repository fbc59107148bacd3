package dev.heddle.internal.schema.copy;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.frozen.Container;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.schema.frozen.FrozenHash;
import dev.heddle.internal.schema.frozen.SerialForms;
import dev.heddle.internal.schema.frozen.View;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tries, at the save, whether frozen values can be built again as they are. Loading can only call a record's
 * constructor, so one that would refuse or alter its values must be found now. It is tried on copies, since it may
 * change what it is given.
 *
 * <p>A trial remembers its copies, so an object that many values share is copied once. Each record class needs a trial
 * of its own, or one constructor's change to a shared copy would be hidden by what was remembered for another.
 */
final class Trial {
    private final Thawer thawer;
    private final Freezer freezer;
    private final FrozenHash hashes = new FrozenHash();

    private final SerialForms serialForms;

    Trial(AppSnapshotRules rules, Map<String, Class<?>> types, SerialForms serialForms) {
        this.serialForms = serialForms;
        thawer = Thawer.forTrial(rules, types);
        freezer = Freezer.forTrial(rules);
    }

    void requireLoadable(Frozen frozen) {
        thawer.thaw(frozen, Object.class);
    }

    /** Returns the fields whose sets or maps the constructor copies into another order. */
    List<String> requireUnaltered(RecordType record, Frozen frozen) {
        Object rebuilt = thawer.thawPresent(frozen, record.type);
        Frozen again = (Frozen) requireNonNull(freezer.freeze(rebuilt));
        List<String> reordered = new ArrayList<>();
        for (int index = 0; index < frozen.parts.length; index++) {
            if (hashes.hash(again.parts[index]) != hashes.hash(frozen.parts[index])) {
                throw new ValueException(
                        "the constructor of " + record.type.getName() + " alters " + record.nameOf(index)
                                + ", so it would not be restored as it is. Move that into a factory method, or add a codec");
            }
            if (again.parts[index] instanceof Frozen kept
                    && isUnordered(kept.behindViews())
                    && freezer.freeze(thawer.thaw(frozen.parts[index], Object.class)) instanceof Frozen given
                    && isReordered(given.behindViews(), kept.behindViews(), record.valuesOf(rebuilt)[index])) {
                reordered.add(record.nameOf(index));
            }
        }
        return reordered;
    }

    private static boolean isUnordered(Frozen value) {
        Container container = value.form.container();
        return container != null && container.isUnordered();
    }

    private boolean isReordered(Frozen given, Frozen kept, @Nullable Object keptValue) {
        if (given == kept) {
            return false;
        }
        Container container = requireNonNull(kept.form.container());
        // A view of a hash table is saved as a copy only if the table's order cannot be restored.
        Object table = keptValue == null ? null : View.innermostOf(keptValue, serialForms);
        Container wrapped = table == null ? null : Container.of(table.getClass());
        return isSalted(keptValue)
                || (wrapped != null && wrapped.isHashTable() && !container.isHashTable())
                || (container.isHashTable() && kept.parts.length > 0 && !kept.form.equals(given.form))
                || IntStream.range(0, kept.parts.length)
                        .anyMatch(index -> hashes.hash(kept.parts[index]) != hashes.hash(given.parts[index]));
    }

    /** The JDK gives the results of {@code Set.copyOf} and {@code Map.copyOf} another order in each process. */
    private static boolean isSalted(@Nullable Object value) {
        return value instanceof Set<?> set
                ? set.size() > 1
                        && (set.getClass() == Set.of().getClass()
                                || set.getClass() == Set.of(0).getClass())
                : value instanceof Map<?, ?> map
                        && map.size() > 1
                        && map.getClass() == Map.of().getClass();
    }
}
