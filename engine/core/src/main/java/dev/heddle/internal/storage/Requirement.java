package dev.heddle.internal.storage;

import dev.heddle.internal.types.Keys;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A component that another brings along, and the source of its default value. */
public record Requirement(ComponentType type, Supplier<?> defaultValue) {
    /** What a list of types brings along: their direct requirements, and then the others, depth first. */
    static List<Requirement> of(List<ComponentType> given) {
        Map<ComponentType, Requirement> found = new LinkedHashMap<>();
        collect(given, found, new HashSet<>());
        found.keySet().removeAll(given);
        return List.copyOf(found.values());
    }

    private static void collect(
            List<ComponentType> types, Map<ComponentType, Requirement> found, Set<ComponentType> seen) {
        List<Requirement> direct = types.stream()
                .filter(seen::add)
                .flatMap(type -> type.requirements.stream())
                .toList();
        direct.forEach(requirement -> found.putIfAbsent(requirement.type, requirement));
        direct.forEach(requirement -> collect(List.of(requirement.type), found, seen));
    }

    /** Adds this to a type's requirements, while the app is being built. */
    public void addTo(ComponentType owner) {
        if (owner.requirements.stream().anyMatch(other -> other.type == type)) {
            throw new IllegalStateException(owner + " requires " + type + " twice. Remove the duplicate.");
        }
        List<ComponentType> back = path(type, owner, new HashSet<>());
        if (!back.isEmpty()) {
            throw new IllegalStateException("Required components form a cycle: " + owner + " -> "
                    + back.stream().map(ComponentType::toString).collect(Collectors.joining(" -> "))
                    + ". Remove one of those requirements.");
        }
        owner.requirements.add(this);
    }

    private static List<ComponentType> path(ComponentType from, ComponentType to, Set<ComponentType> seen) {
        if (from == to) {
            return List.of(to);
        }
        for (Requirement next : seen.add(from) ? from.requirements : List.<Requirement>of()) {
            List<ComponentType> rest = path(next.type, to, seen);
            if (!rest.isEmpty()) {
                return Stream.concat(Stream.of(from), rest.stream()).toList();
            }
        }
        return List.of();
    }

    Object newValue() {
        Object value = defaultValue.get();
        if (value == null || Keys.of(value) != type.key) {
            throw new IllegalStateException("The default of the required component " + type + " is "
                    + (value == null ? "null" : "a " + Keys.nameOf(Keys.of(value))) + ". Supply exactly that class.");
        }
        return value;
    }
}
