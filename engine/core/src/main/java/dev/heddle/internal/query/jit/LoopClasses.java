package dev.heddle.internal.query.jit;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.query.RowLoop;
import dev.heddle.internal.storage.ComponentType;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Defines a copy of {@link RowLoopTemplate} for each class of body and list of bound types. All worlds share them. */
final class LoopClasses {
    /** More would not fit the registers, and the compiler would run out of its budget for inlining. */
    private static final int MOST_BOUND_ARRAYS = 32;

    /**
     * Each loop is compiled on its own: the directive applies only then, and a frame's calls use up no inlining depth.
     */
    private static final TemplateSpecializer COPIES = new TemplateSpecializer(
                    MethodHandles.lookup(), RowLoopTemplate.class)
            .neverInlining(Set.of("loop", "loopSmall", "accumulate"));

    private static final ClassCache<Map<List<Layout>, Constructor<?>>> BY_BODY =
            new ClassCache<>(body -> new ConcurrentHashMap<>());

    private LoopClasses() {}

    /** A loop whose rows hold the arrays of as many as they can of the types that every match has. */
    static RowLoop newLoop(Class<?> bodyClass, List<ComponentType> required, @Nullable RowLoop earlier) {
        List<ComponentType> bound = new ArrayList<>();
        int arrays = 0;
        for (ComponentType type : required) {
            // A bound row pays only in a body that is inlined.
            if (InliningDirective.isInForce()
                    && type.layout.arrays() > 0
                    && arrays + type.layout.arrays() <= MOST_BOUND_ARRAYS
                    && ClassCache.livesAsLong(type.key, bodyClass)) {
                bound.add(type);
                arrays += type.layout.arrays();
            }
        }
        Constructor<?> constructor = BY_BODY.get(bodyClass)
                .computeIfAbsent(bound.stream().map(type -> type.layout).toList(), LoopClasses::define);
        int[] ids = bound.stream().mapToInt(type -> type.id).toArray();
        return (RowLoop) TemplateSpecializer.instantiate(constructor, bodyClass, earlier, ids);
    }

    private static Constructor<?> define(List<Layout> bound) {
        return COPIES.constructorOfNew(bound.isEmpty() ? null : BoundRowGenerator.factoryFor(bound));
    }
}
