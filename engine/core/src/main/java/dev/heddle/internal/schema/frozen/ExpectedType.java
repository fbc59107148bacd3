package dev.heddle.internal.schema.frozen;

import static java.util.Objects.requireNonNull;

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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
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
                || value instanceof EnumMap) {
            checkElements(value, checked);
        } else if (AppSnapshotRules.replaceableCodecFor(value.getClass()) != null) {
            checkContents(value, checked);
        }
    }

    private void checkFields(Object value, IdentityHashMap<Object, Set<ExpectedType>> checked) {
        Map<Type, ExpectedType> variables = new HashMap<>();
        for (Type variable : raw.getTypeParameters()) {
            variables.put(variable, arguments.get(variables.size()));
        }
        RecordType record = RecordType.of(raw);
        @Nullable Object[] fields = record.fieldsOf(value);
        for (int index = 0; index < fields.length; index++) {
            of(record.typeOf(index), variables).check(fields[index], checked);
        }
    }

    /** A pair or an entry has a type argument for each part. A reference or a deque has one for all that it holds. */
    private void checkContents(Object holder, IdentityHashMap<Object, Set<ExpectedType>> checked) {
        Object standIn = requireNonNull(AppSnapshotRules.replaceableCodecFor(holder.getClass()))
                .standInFor(holder);
        if (standIn instanceof Object[] parts) {
            int typed =
                    holder instanceof AtomicReferenceArray<?> ? parts.length : Math.min(parts.length, arguments.size());
            for (int index = 0; index < typed; index++) {
                arguments.get(Math.min(index, arguments.size() - 1)).check(parts[index], checked);
            }
        } else if (standIn instanceof Collection<?>) {
            checkElements(standIn, checked);
        }
    }

    private void checkElements(Object container, IdentityHashMap<Object, Set<ExpectedType>> checked) {
        Consumer<Object> first = element -> arguments.get(0).check(element, checked);
        if (container instanceof Map<?, ?> map) {
            map.keySet().forEach(first);
            map.values().forEach(element -> arguments.get(arguments.size() - 1).check(element, checked));
        } else if (container instanceof Optional<?> optional) {
            optional.ifPresent(first);
        } else {
            ((Collection<?>) container).forEach(first);
        }
    }
}
