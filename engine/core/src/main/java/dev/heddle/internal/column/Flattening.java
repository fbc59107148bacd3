package dev.heddle.internal.column;

import dev.heddle.Entity;
import dev.heddle.internal.schema.NotSplittable;
import dev.heddle.internal.schema.RecordType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record's shape, with nested records opened up, and the arrays that the shape needs. */
final class Flattening {
    private static final int MAX_LEAVES = 64;

    private final List<Class<?>> elementTypes = new ArrayList<>();
    private final Map<String, Integer> slotsByPath = new LinkedHashMap<>();
    private final Deque<Class<?>> enclosing = new ArrayDeque<>();
    private final Shape.Group shape;
    private int leaves;

    final NullFlags nullFlags = new NullFlags();

    /** The slots of the arrays that flag a null. */
    final BitSet flagSlots = new BitSet();

    Flattening(Class<?> type) throws NotSplittable {
        shape = group(type, RecordAccess.of(type), "", Shape.Group.NEVER_NULL);
    }

    Shape.Group shape() {
        return shape;
    }

    List<Class<?>> elementTypes() {
        return elementTypes;
    }

    Map<String, Integer> slotsByPath() {
        return slotsByPath;
    }

    private Shape.Group group(Class<?> type, RecordAccess access, String prefix, int nullSlot) throws NotSplittable {
        enclosing.push(type);
        List<Shape> fields = new ArrayList<>();
        for (RecordComponent component : RecordType.of(type).components) {
            fields.add(field(component.getType(), prefix + component.getName()));
        }
        if (fields.isEmpty()) {
            countLeaf();
        }
        enclosing.pop();
        return new Shape.Group(type, access, fields, nullSlot);
    }

    private Shape field(Class<?> type, String path) throws NotSplittable {
        RecordAccess nested = nestedAccess(type);
        if (nested != null) {
            return group(type, nested, path + ".", newFlagSlot());
        }
        countLeaf();
        int slot = newSlot(type == Entity.class ? long.class : type);
        slotsByPath.put(path, slot);
        return type == Entity.class ? new Shape.Id(slot, newFlagSlot()) : new Shape.Leaf(type, slot);
    }

    /** Null for a field that stays one leaf: a record that contains itself or cannot be split, or any other type. */
    private @Nullable RecordAccess nestedAccess(Class<?> type) {
        try {
            return type.isRecord() && !enclosing.contains(type) ? RecordAccess.of(type) : null;
        } catch (NotSplittable keptWhole) {
            return null;
        }
    }

    private void countLeaf() throws NotSplittable {
        if (++leaves > MAX_LEAVES) {
            throw new NotSplittable("it has over " + MAX_LEAVES + " fields, counting those of nested records");
        }
    }

    private int newSlot(Class<?> elementType) {
        elementTypes.add(elementType);
        return elementTypes.size() - 1;
    }

    private int newFlagSlot() {
        flagSlots.set(elementTypes.size());
        return newSlot(boolean.class);
    }
}
