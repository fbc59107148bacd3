package dev.heddle.internal.relation;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.types.Keys;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field of a record that points at a target, as the builder was told of it.
 *
 * @param listing null, unless a plugin keeps the sources and carries out the rule for a dead target by itself
 */
public record RelationField(
        RecordType record,
        int index,
        OnDeadTarget onDeadTarget,
        @Nullable Listing listing) {
    /** The component of a target that lists its sources, how to read it, and how to make one. */
    public record Listing(
            Class<?> type,
            Function<Object, Collection<Entity>> sources,
            BiFunction<Entity, List<Entity>, Object> maker) {}

    /** The named fields of a record, or its only field of type {@code Entity}. */
    public static List<RelationField> of(Class<?> type, OnDeadTarget onDeadTarget, String... names) {
        Keys.requireComponentType(type);
        if (!type.isRecord()) {
            throw refusal(type, "it is not a record, so its target could change unnoticed. Use a record");
        }
        RecordType record = RecordType.of(type);
        try {
            record.requireOpen();
        } catch (ValueException hidden) {
            throw refusal(type, String.valueOf(hidden.getMessage()));
        }
        Map<String, RelationField> candidates = new LinkedHashMap<>();
        for (int index = 0; index < record.components.size(); index++) {
            RelationField field = new RelationField(record, index, onDeadTarget, null);
            if (record.components.get(index).getType() == Entity.class) {
                candidates.put(field.name(), field);
            }
        }
        if (candidates.isEmpty()) {
            throw refusal(type, "it has no field of type Entity. For many targets, spawn an entity for each pair");
        }
        if ((names.length == 0 && candidates.size() > 1) || !candidates.keySet().containsAll(List.of(names))) {
            throw refusal(
                    type, "its fields of type Entity are " + candidates.keySet() + ". Name those that are its targets");
        }
        return names.length == 0
                ? List.copyOf(candidates.values())
                : Stream.of(names)
                        .map(name -> requireNonNull(candidates.get(name)))
                        .toList();
    }

    private static IllegalArgumentException refusal(Class<?> type, String reason) {
        return new IllegalArgumentException(Keys.nameOf(type) + " cannot be added as a relation: " + reason + ".");
    }

    public RelationField listedIn(Listing newListing) {
        return new RelationField(record, index, onDeadTarget, newListing);
    }

    public Class<?> type() {
        return record.type;
    }

    String name() {
        return record.components.get(index).getName();
    }

    /** Null if the value points at nobody. */
    public @Nullable Entity targetOf(Object value) {
        return (Entity) record.valueOf(value, index);
    }
}
