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
import org.jspecify.annotations.Nullable;

/** Makes queries and handles, each of a copy of its template. All worlds share the copies. */
public final class QueryClasses {
    private static final TemplateSpecializer QUERIES =
            new TemplateSpecializer(MethodHandles.lookup(), QueryTemplate.class);
    private static final TemplateSpecializer HANDLES =
            new TemplateSpecializer(MethodHandles.lookup(), HandleTemplate.class);
    private static final ClassCache<Constructor<?>> QUERY_BY_AUTHOR = new ClassCache<>(QUERIES::constructorOfNew);
    private static final ClassCache<Constructor<?>> HANDLE_BY_STORE = new ClassCache<>(HANDLES::constructorOfNew);

    /** Separate copies, so that following moved entities stays out of the code compiled for ordinary systems. */
    private static final ClassCache<Constructor<?>> DIRECT_HANDLE_BY_STORE =
            new ClassCache<>(HANDLES::constructorOfNew);

    private QueryClasses() {}

    /** Creates a query. Those of one author, such as the class of a setup function, share their compiled code. */
    public static TableQuery newQuery(Class<?> author, AppContext app, QueryOwner owner, Tick tick, LastRun lastRun) {
        InliningDirective.cover(author);
        return (TableQuery) TemplateSpecializer.instantiate(QUERY_BY_AUTHOR.get(author), app, owner, tick, lastRun);
    }

    @SuppressWarnings("unchecked") // The caller took the type from a Class<T>.
    static <T> Handle<T> newHandle(TableQuery query, ComponentType type, boolean writable) {
        InliningDirective.inlineMethodsOf(type.layout);
        ClassCache<Constructor<?>> copies = query.isDirect() ? DIRECT_HANDLE_BY_STORE : HANDLE_BY_STORE;
        return (Handle<T>) TemplateSpecializer.instantiate(copies.get(type.layout.storeClass()), query, type, writable);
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
