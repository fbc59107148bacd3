package dev.heddle.internal.schema.copy;

import dev.heddle.internal.schema.Contents;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueType;
import dev.heddle.internal.schema.frozen.Container;
import dev.heddle.internal.schema.frozen.View;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A field's type with its type variables filled in. Thawing checks classes and the elements that it builds, so a field
 * that went from {@code Pair<Integer>} to {@code Pair<Long>}, or whose list was built for another holder, would fail
 * only later, in a system.
 */
record ExpectedType(Class<?> raw, List<ExpectedType> arguments) {
    /**
     * Throws {@link ValueException} unless all that a thawed value holds is as a field's type arguments say.
     *
     * @param checked what has passed already in this restore, since many records may share one collection
     */
    static void check(@Nullable Object value, Type type, IdentityHashMap<Object, Set<ExpectedType>> checked) {
        if (type instanceof ParameterizedType) {
            of(type, Map.of()).check(value, checked);
        }
    }

    private static ExpectedType of(Type type, Map<Type, ExpectedType> variables) {
        if (type instanceof WildcardType wildcard) {
            return of(wildcard.getUpperBounds()[0], variables);
        }
        List<ExpectedType> arguments = type instanceof ParameterizedType generic
                ? Arrays.stream(generic.getActualTypeArguments())
                        .map(each -> of(each, variables))
                        .toList()
                : List.of();
        return variables.getOrDefault(type, new ExpectedType(Types.erasure(type), arguments));
    }

    private void check(@Nullable Object value, IdentityHashMap<Object, Set<ExpectedType>> checked) {
        if (value != null && !Types.boxed(raw).isInstance(value)) {
            throw Thawer.misfit(value, raw);
        }
        if (value == null
                || arguments.isEmpty()
                || !checked.computeIfAbsent(value, unused -> new HashSet<>()).add(this)) {
            return;
        }
        if (raw.isRecord()) {
            checkFields(value, checked);
        } else if (Container.of(value.getClass()) != null
                || View.of(value.getClass()) != null
                || value instanceof EnumSet
                || value instanceof EnumMap
                || ValueType.codecOf(value.getClass()) != null) {
            checkContents(value, checked);
        }
    }

    private void checkFields(Object value, IdentityHashMap<Object, Set<ExpectedType>> checked) {
        Map<Type, ExpectedType> variables = new HashMap<>();
        for (Type variable : raw.getTypeParameters()) {
            variables.put(variable, arguments.get(variables.size()));
        }
        RecordType record = RecordType.of(raw);
        @Nullable Object[] fields = record.valuesOf(value);
        for (int index = 0; index < fields.length; index++) {
            of(record.typeOf(index), variables).check(fields[index], checked);
        }
    }

    /** A collection has one type argument for all that it holds, a map two in turns, and a tuple one for each part. */
    private void checkContents(Object holder, IdentityHashMap<Object, Set<ExpectedType>> checked) {
        @Nullable Object[] parts = Contents.withTuples(holder);
        boolean isUniform = holder instanceof Collection<?> || holder instanceof AtomicReferenceArray<?>;
        for (int index = 0; parts != null && index < parts.length; index++) {
            int argument = holder instanceof Map<?, ?> ? (index % 2) * (arguments.size() - 1) : isUniform ? 0 : index;
            // The mark or stamp of an atomic reference has no type argument.
            if (argument < arguments.size()) {
                arguments.get(argument).check(parts[index], checked);
            }
        }
    }
}
