package dev.heddle.internal.storage;

import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The component types that a world has met. */
public final class ComponentTypes {
    private final IdentityHashMap<Class<?>, ComponentType> byKey = new IdentityHashMap<>();
    private final List<ComponentType> byId = new ArrayList<>();

    private int sparseCount;

    /** Adds a sparse type, before any that is not. So the sparse types have the lowest ids. */
    public void addSparse(Class<?> key) {
        add(key, true);
        sparseCount++;
    }

    int sparseCount() {
        return sparseCount;
    }

    /** Finds or adds a type, under exclusive access. */
    public ComponentType register(Class<?> key) {
        ComponentType type = find(key);
        return type != null ? type : add(key, false);
    }

    private ComponentType add(Class<?> key, boolean sparse) {
        ComponentType type = new ComponentType(byId.size(), key, sparse);
        byKey.put(key, type);
        byId.add(type);
        return type;
    }

    /** Null for a valid type that no entity or query has used yet. */
    public @Nullable ComponentType find(Class<?> key) {
        ComponentType type = byKey.get(key);
        if (type == null) {
            Keys.requireComponentType(key);
        }
        return type;
    }

    public List<Class<?>> keys() {
        return byId.stream().<Class<?>>map(type -> type.key).toList();
    }

    ComponentType byId(int id) {
        return byId.get(id);
    }
}
