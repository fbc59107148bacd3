package dev.heddle.internal.schema.rules;

import dev.heddle.Removed;
import dev.heddle.internal.schema.Leaves;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.ValueType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the types that some others lead to: through records' fields, type arguments, sealed hierarchies and codecs. */
public final class TypeClosure {
    /** What an array may be made of with no declaration. None is ever built by its name. */
    private static final List<Class<?>> ALWAYS = List.of(
            boolean.class,
            byte.class,
            short.class,
            char.class,
            int.class,
            long.class,
            float.class,
            double.class,
            Object.class,
            Removed.class);

    private final AppSnapshotRules rules;
    private final Set<Type> seen = new HashSet<>();
    private final Deque<Type> waiting = new ArrayDeque<>();
    private final Map<String, Class<?>> byName = new HashMap<>();

    private TypeClosure(AppSnapshotRules rules) {
        this.rules = rules;
    }

    public static Map<String, Class<?>> of(Collection<Class<?>> roots, AppSnapshotRules rules) {
        TypeClosure closure = new TypeClosure(rules);
        Stream.of(ALWAYS, Leaves.TYPES, roots).forEach(closure.waiting::addAll);
        Arrays.stream(ValueType.values()).forEach(entry -> closure.waiting.add(entry.type));
        for (Type type = closure.waiting.poll(); type != null; type = closure.waiting.poll()) {
            if (closure.seen.add(type)) {
                closure.visit(type);
            }
        }
        return Collections.unmodifiableMap(closure.byName);
    }

    private void visit(Type type) {
        if (type instanceof Class<?> plain) {
            visitClass(plain);
        } else if (type instanceof ParameterizedType generic) {
            waiting.add(generic.getRawType());
            Collections.addAll(waiting, generic.getActualTypeArguments());
        } else if (type instanceof GenericArrayType array) {
            waiting.add(array.getGenericComponentType());
        } else {
            Collections.addAll(
                    waiting,
                    type instanceof WildcardType wildcard
                            ? wildcard.getUpperBounds()
                            : ((TypeVariable<?>) type).getBounds());
        }
    }

    private void visitClass(Class<?> type) {
        if (type.isArray()) {
            waiting.add(type.getComponentType());
            return;
        }
        byName.putIfAbsent(type.getName(), type);
        if (rules.isPlain(type)) {
            if (type.isRecord()) {
                RecordType.of(type).components.forEach(field -> waiting.add(field.getGenericType()));
            }
            if (type.isSealed()) {
                Collections.addAll(waiting, type.getPermittedSubclasses());
            }
        }
    }
}
