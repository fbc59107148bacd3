package dev.heddle.internal.query.jit;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.query.AccessToken;
import dev.heddle.internal.query.RowLoop;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Defines the classes of loops and iterators, each for one body and list of bound types. All worlds share them. */
final class LoopClasses {
    /** More would not fit the registers, and the compiler would run out of its budget for inlining. */
    private static final int MOST_BOUND_ARRAYS = 32;

    /** For loops that have not run long enough to be worth a class. */
    static final RowLoop SHARED = new RowLoopTemplate(Void.class, null, new int[0]);

    /** A class apart, so that an app whose loops are all short does not wait for the template to be read. */
    private static final class Copies {
        /**
         * Each loop is compiled on its own: the directive applies only then, and a frame's calls use up no inlining
         * depth.
         */
        static final TemplateSpecializer LOOPS = new TemplateSpecializer(MethodHandles.lookup(), RowLoopTemplate.class)
                .neverInlining(Set.of("loop", "loopPresent", "loopSmall", "accumulate", "deliver"));
    }

    private static final ClassCache<Map<List<Layout>, Constructor<?>>> BY_BODY =
            new ClassCache<>(body -> new ConcurrentHashMap<>());

    private static final ClassCache<Map<List<Layout>, BoundIterator>> ITERATORS_BY_AUTHOR =
            new ClassCache<>(author -> new ConcurrentHashMap<>());

    private LoopClasses() {}

    /** A loop whose rows hold the arrays of as many as they can of the types that every match has. */
    static RowLoop newLoop(Class<?> bodyClass, List<ComponentType> required, @Nullable RowLoop earlier) {
        // A bound row pays only in a body that is inlined.
        List<ComponentType> bound = InliningDirective.wasAdded() ? bindable(required, bodyClass) : List.of();
        Constructor<?> constructor = BY_BODY.get(bodyClass).computeIfAbsent(layoutsOf(bound), LoopClasses::define);
        return (RowLoop) TemplateSpecializer.instantiate(constructor, bodyClass, earlier, idsOf(bound));
    }

    /** An iterator over nothing, which makes the like for one query and knows the ids of their types. */
    static BoundIterator newIteratorPrototype(Class<?> author, List<ComponentType> required, TableQuery query) {
        List<ComponentType> bound = bindable(required, author);
        return (BoundIterator) ITERATORS_BY_AUTHOR
                .get(author)
                .computeIfAbsent(layoutsOf(bound), BoundIteratorGenerator::prototypeFor)
                .another(query, AccessToken.ENDED, new Table[0], idsOf(bound));
    }

    private static List<ComponentType> bindable(List<ComponentType> required, Class<?> cacheKey) {
        List<ComponentType> bound = new ArrayList<>();
        int arrays = 0;
        for (ComponentType type : required) {
            if (type.layout.arrays() > 0
                    && arrays + type.layout.arrays() <= MOST_BOUND_ARRAYS
                    && ClassCache.livesAsLong(type.key, cacheKey)) {
                bound.add(type);
                arrays += type.layout.arrays();
            }
        }
        return bound;
    }

    private static List<Layout> layoutsOf(List<ComponentType> types) {
        return types.stream().map(type -> type.layout).toList();
    }

    private static int[] idsOf(List<ComponentType> types) {
        return types.stream().mapToInt(type -> type.id).toArray();
    }

    private static Constructor<?> define(List<Layout> bound) {
        return Copies.LOOPS.constructorOfNew(bound.isEmpty() ? null : BoundRowGenerator.factoryFor(bound));
    }
}
