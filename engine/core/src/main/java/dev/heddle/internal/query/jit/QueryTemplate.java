package dev.heddle.internal.query.jit;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.query.FilteredRowIterator;
import dev.heddle.internal.query.Handle;
import dev.heddle.internal.query.MatchedTables;
import dev.heddle.internal.query.PlainRow;
import dev.heddle.internal.query.QueryOwner;
import dev.heddle.internal.query.RowLoop;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.query.TrackedWalk;
import dev.heddle.internal.run.AppContext;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tick;
import dev.heddle.internal.types.Keys;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The methods of a query that make rows for the user's own code. See {@link TemplateSpecializer} for what a template
 * may contain.
 *
 * <p>Each query of a setup function gets a copy, in which the compiler keeps only the branches that its system takes.
 * What is left is small enough to inline, so that a lookup's row is never allocated.
 */
final class QueryTemplate extends TableQuery {
    private static final Class<?> AUTHOR =
            QueryClasses.author(TemplateSpecializer.classData(MethodHandles.lookup(), Class.class));

    private static final Map<Class<?>, Constructor<?>> HANDLE_COPIES = new ConcurrentHashMap<>();

    /** Makes its iterators. Threads of a parallel loop that race to set it make equal ones. */
    private volatile @Nullable BoundIterator iterators;

    QueryTemplate(AppContext app, QueryOwner owner, Tick tick, LastRun lastRun) {
        super(app, owner, tick, lastRun);
    }

    @Override
    protected <T> Handle<T> newHandle(ComponentType type, boolean writable) {
        return QueryClasses.newHandle(this, AUTHOR, HANDLE_COPIES, type, writable);
    }

    @Override
    protected RowLoop newLoop(Class<?> bodyClass, List<ComponentType> required, @Nullable RowLoop earlier) {
        return LoopClasses.newLoop(bodyClass, required, earlier);
    }

    @Override
    protected @Nullable RowLoop sharedLoopWhileCold() {
        return InliningDirective.isSettledAfter(storage.entityCount()) ? null : LoopClasses.SHARED;
    }

    @Override
    protected void noteFirstLookup() {
        InliningDirective.coverCaller();
        InliningDirective.addIfDueAfter(storage.entityCount());
    }

    @Override
    protected void noteLoopInUsersCode() {
        InliningDirective.addIfDueAfter(storage.entityCount());
    }

    @Override
    public @Nullable Row get(Entity entity) {
        long id = Keys.idOf(entity);
        RunContext context = readyIn;
        if (context == null || !(context.isRunningHere() || context.isLoopThread())) {
            context = prepareLookups();
        }
        MatchedTables.Snapshot matches = matched.latest();
        if (!matches.isCurrent(storage.tables)) {
            matches = matched.current();
        }
        long address = storage.addressOf(id);
        Table table = matches.at(address);
        // Made before it is known to be wanted: only in this order can the compiler do without allocating it.
        Row row = rowAt(context, table, RowAddress.row(address), id);
        return table != Table.NONE && (filter.isEmpty() || filter.passes(table, RowAddress.row(address))) ? row : null;
    }

    @Override
    public Iterator<Row> iterator() {
        RunContext context = use();
        if (isDirectOrFiltered(context)) {
            return slowIterator(context);
        }
        BoundIterator prototype = prepareIterator(context);
        return prototype.another(this, tokenIn(context), matched.get(), prototype.ids);
    }

    private boolean isDirectOrFiltered(RunContext context) {
        return context.isDirect() || !filter.isEmpty();
    }

    private Iterator<Row> slowIterator(RunContext context) {
        if (!context.isDirect()) {
            return new FilteredRowIterator(context, new PlainRow(this, tokenIn(context), Table.NONE), matched.get());
        }
        countMatches(context);
        return TrackedWalk.forIterator(this, context, matched.get());
    }

    private BoundIterator prepareIterator(RunContext context) {
        countMatches(context);
        BoundIterator prototype = iterators;
        if (prototype == null) {
            InliningDirective.coverCaller();
            prototype = LoopClasses.newIteratorPrototype(AUTHOR, requiredByHandles(), this);
            iterators = prototype;
        }
        InliningDirective.addIfDueAfter(storage.entityCount());
        return prototype;
    }
}
