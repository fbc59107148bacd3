package dev.heddle.internal.schema.copy;

import dev.heddle.Entity;
import dev.heddle.internal.schema.Leaves;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import java.util.IdentityHashMap;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the entities inside values. A value in which none changes is returned as it is, and any other as a copy.
 *
 * <p>It opens records itself, so that one may also hold what cannot be saved, such as a connection. It looks into
 * anything else by saving it, and leaves it alone if that fails or loses a part.
 */
public final class EntityReplacer implements UnaryOperator<Object> {
    private final AppSnapshotRules rules;
    private final LongUnaryOperator ids;

    /** Parts that several values share are visited once, and stay shared. */
    private final IdentityHashMap<Object, Object> done = new IdentityHashMap<>();

    public EntityReplacer(AppSnapshotRules rules, LongUnaryOperator ids) {
        this.rules = rules;
        this.ids = ids;
    }

    @Override
    public Object apply(Object value) {
        return replace(value, 0);
    }

    private Object replace(Object value, int depth) {
        if (value instanceof Entity entity) {
            long id = ids.applyAsLong(entity.bits());
            return id == entity.bits() ? entity : Entity.fromBits(id);
        }
        if (Leaves.isLeaf(value)
                || value instanceof Enum<?>
                || value instanceof Class<?>
                || depth > 2 * Frozen.MAX_HEIGHT) {
            return value;
        }
        Object result = done.get(value);
        if (result == null) {
            try {
                result = inComposite(value, depth);
            } catch (RuntimeException cannotBeOpened) {
                result = value;
            }
            done.put(value, result);
        }
        return result;
    }

    private Object inComposite(Object value, int depth) {
        if (value instanceof Frozen frozen) {
            @Nullable Object[] parts = frozen.parts.clone();
            return frozen.form.kind() != Form.Kind.PRIMITIVES && replaceAll(parts, depth)
                    ? Frozen.of(frozen.form, parts)
                    : frozen;
        }
        if (value instanceof Record) {
            RecordType record = RecordType.of(value.getClass());
            record.requireOpen();
            @Nullable Object[] fields = record.valuesOf(value);
            return replaceAll(fields, depth) ? record.build(fields) : value;
        }
        Freezer freezer = Freezer.forTrial(rules);
        Object frozen = freezer.freeze(value);
        Object replaced = frozen == null || freezer.valuesLeftOut() > 0 ? frozen : replace(frozen, depth);
        return replaced == frozen
                ? value
                : Thawer.forTrial(rules, freezer.usedTypes()).thawPresent(replaced, Object.class);
    }

    /** Says whether any changed. */
    private boolean replaceAll(@Nullable Object[] parts, int depth) {
        boolean changed = false;
        for (int index = 0; index < parts.length; index++) {
            Object part = parts[index];
            if (part != null) {
                parts[index] = replace(part, depth + 1);
                changed |= parts[index] != part;
            }
        }
        return changed;
    }
}
