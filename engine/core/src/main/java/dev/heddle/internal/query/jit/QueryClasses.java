package dev.heddle.internal.query.jit;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.query.Handle;
import dev.heddle.internal.query.QueryOwner;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.run.AppContext;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.Tick;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes queries and handles, each of a copy of its template. All worlds share the copies. */
public final class QueryClasses {
    private static final TemplateSpecializer QUERIES =
            new TemplateSpecializer(MethodHandles.lookup(), QueryTemplate.class);
    private static final TemplateSpecializer HANDLES =
            new TemplateSpecializer(MethodHandles.lookup(), HandleTemplate.class);
    /** A system may make any number of queries in a loop, so those from this place on share a copy. */
    private static final int LAST_PLACE = 3;

    private static final ClassCache<Map<Integer, Constructor<?>>> QUERY_BY_AUTHOR_AND_PLACE =
            new ClassCache<>(author -> new ConcurrentHashMap<>());
    private static final ClassCache<Constructor<?>> HANDLE_BY_STORE = new ClassCache<>(HANDLES::constructorOfNew);

    /** Separate copies, so that following moved entities stays out of the code compiled for ordinary systems. */
    private static final ClassCache<Constructor<?>> DIRECT_HANDLE_BY_STORE =
            new ClassCache<>(HANDLES::constructorOfNew);

    private QueryClasses() {}

    /**
     * Creates a query. Those of one author, such as the class of a setup function, share their compiled code if they
     * have the same place among their systems' queries.
     */
    public static TableQuery newQuery(
            Class<?> author, int place, AppContext app, QueryOwner owner, Tick tick, LastRun lastRun) {
        InliningDirective.cover(author);
        Constructor<?> copy = QUERY_BY_AUTHOR_AND_PLACE
                .get(author)
                .computeIfAbsent(Math.min(place, LAST_PLACE), unused -> QUERIES.constructorOfNew(author));
        return (TableQuery) TemplateSpecializer.instantiate(copy, app, owner, tick, lastRun);
    }

    /**
     * Creates a handle, if possible of a copy that serves one copy of the query alone. The compiler then sees one kind
     * of row in it. JDK 17 otherwise reads a looked-up row in two ways, and allocates the record where they meet.
     *
     * @param ownCopies those of the query's class, by the class of store
     */
    @SuppressWarnings("unchecked") // The caller took the type from a Class<T>.
    static <T> Handle<T> newHandle(
            TableQuery query,
            Class<?> author,
            Map<Class<?>, Constructor<?>> ownCopies,
            ComponentType type,
            boolean writable) {
        InliningDirective.inlineMethodsOf(type.layout);
        Class<?> store = type.layout.storeClass();
        Constructor<?> copy;
        if (query.isDirect()) {
            copy = DIRECT_HANDLE_BY_STORE.get(store);
        } else if (ClassCache.livesAsLong(type.key, author)) {
            copy = ownCopies.computeIfAbsent(store, HANDLES::constructorOfNew);
        } else {
            copy = HANDLE_BY_STORE.get(store);
        }
        return (Handle<T>) TemplateSpecializer.instantiate(copy, query, type, writable);
    }

    /** The class of store that a copy of the handle was defined for. The template itself serves all. */
    static Class<? extends Store> storeClass(@Nullable Class<?> classData) {
        return classData == null ? Store.class : classData.asSubclass(Store.class);
    }

    /** The author that a copy of the query was defined for. The template itself stands for all. */
    static Class<?> author(@Nullable Class<?> classData) {
        return classData == null ? QueryTemplate.class : classData;
    }
}
