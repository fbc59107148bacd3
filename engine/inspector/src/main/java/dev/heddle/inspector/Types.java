package dev.heddle.inspector;

import dev.heddle.World;
import dev.heddle.inspect.Inspect;
import java.util.Collection;
import java.util.List;

/** Finds a world's component types by the names that the page and its user give them. */
final class Types {
    private Types() {}

    /** An enum constant with a body has a class of its own. */
    static Class<?> of(Object value) {
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }

    static String nameOf(Class<?> type) {
        return type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName();
    }

    static List<Class<?>> componentsOf(World world) {
        return Inspect.types(world).stream()
                .<Class<?>>map(Inspect.TypeInfo::type)
                .toList();
    }

    /** The shortest name that {@link #find} takes for a type. */
    static String uniqueName(Class<?> type, Collection<Class<?>> all) {
        return all.stream()
                                .filter(other -> nameOf(other).equalsIgnoreCase(nameOf(type)))
                                .count()
                        == 1
                ? nameOf(type)
                : idOf(type);
    }

    /** It has no dots, which would start a path of fields. */
    static String idOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    static Class<?> find(String name, Collection<Class<?>> all) {
        List<Class<?>> found = all.stream()
                .filter(type -> idOf(type).equals(name) || nameOf(type).equalsIgnoreCase(name))
                .toList();
        if (found.isEmpty()) {
            throw new Refusal("There is no type '" + name + "'. The world has "
                    + all.stream().map(Types::nameOf).limit(30).toList() + ".");
        }
        if (found.size() > 1) {
            throw new Refusal("Several types are named '" + name + "'. Write one of "
                    + found.stream().map(Types::idOf).toList() + ".");
        }
        return found.get(0);
    }
}
