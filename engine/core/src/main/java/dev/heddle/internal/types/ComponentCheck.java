package dev.heddle.internal.types;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Checks the components or types of one call. It remembers the classes that passed, since asking {@link Keys} about
 * them costs as much as recording a command. Threads that race here can only make it forget one.
 */
public final class ComponentCheck {
    private final @Nullable Class<?>[] passed = new Class<?>[16];

    public void requireTypes(Class<?>[] types) {
        requireNonNull(types, "The component types are null.");
        for (int index = 0; index < types.length; index++) {
            require(types[index]);
            for (int earlier = 0; earlier < index; earlier++) {
                if (types[earlier] == types[index]) {
                    throw Keys.givenTwice(types[index]);
                }
            }
        }
    }

    public void requireComponents(Object[] components) {
        requireNonNull(components, "The components are null.");
        for (int index = 0; index < components.length; index++) {
            if (components[index] == null) {
                throw Keys.nullComponent(index, components.length);
            }
            Class<?> type = Keys.of(components[index]);
            require(type);
            for (int earlier = 0; earlier < index; earlier++) {
                if (Keys.of(components[earlier]) == type) {
                    throw Keys.givenTwice(type);
                }
            }
        }
    }

    private void require(Class<?> type) {
        int slot = requireNonNull(type, "A component type is null.").hashCode() & (passed.length - 1);
        if (passed[slot] != type) {
            Keys.requireComponentType(type);
            passed[slot] = type;
        }
    }
}
