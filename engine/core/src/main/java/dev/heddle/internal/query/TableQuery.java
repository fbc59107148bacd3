package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.Copies;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.Place;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tick;
import dev.heddle.internal.storage.ValueIndex;
import dev.heddle.internal.types.ComponentCheck;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * The implementation of {@link Query} for systems and for the world, which a copy of {@link QueryTemplate} completes.
 */
public abstract class TableQuery implements Query {
    private static final Copies COPIES = new Copies(MethodHandles.lookup(), QueryTemplate.class);
    private static final ClassCache<Constructor<?>> BY_AUTHOR = new ClassCache<>(COPIES::constructorOfNew);

    final Storage storage;
    final ChangeFilter changes;

    /** What writes through this query are stamped with. */
    final Tick tick;

    private final Set<Class<?>> unwritable;
    private final boolean skipsFailedRows;
    private final QueryOwner owner;
    private final Terms terms = new Terms();
    final MatchedTables matched;
    private final Loops loops;
    private Handle<?>[] handles = {};
    private boolean used;

    /** The scope whose threads may look rows up with no further check. Threads that race to set it agree. */
    @Nullable
    Scope readyIn;

    /** Whether nothing can look for changes while one of its loops runs, because its system has no change filter. */
    boolean stampsMayWait;

    private final long firstLevel = Pass.firstLevel();

    /** See {@link Pass}. It never rises for the world's queries, which have no runs. */
    long level = firstLevel;

    TableQuery(Workspace workspace, QueryOwner owner, Tick tick, LastRun lastRun) {
        storage = workspace.storage();
        unwritable = workspace.unwritable();
        skipsFailedRows = workspace.failureMode() == FailureMode.SKIP_ITEM;
        changes = new ChangeFilter(lastRun);
        this.tick = tick;
        this.owner = owner;
        matched = new MatchedTables(storage.tables, terms);
        loops = new Loops(this, matched);
    }

    /** Creates a query. Those of one author, such as the class of a setup function, share their compiled code. */
    public static TableQuery create(
            Class<?> author, Workspace workspace, QueryOwner owner, Tick tick, LastRun lastRun) {
        return (TableQuery) Copies.instantiate(BY_AUTHOR.get(author), workspace, owner, tick, lastRun);
    }

    public Terms terms() {
        return terms;
    }

    @Override
    public <T> Read<T> read(Class<T> type) {
        return handle(type, true, false);
    }

    @Override
    public <T> Write<T> write(Class<T> type) {
        return handle(type, true, true);
    }

    @Override
    public <T> Read<T> readOptional(Class<T> type) {
        return handle(type, false, false);
    }

    @Override
    public <T> Write<T> writeOptional(Class<T> type) {
        return handle(type, false, true);
    }

    private <T> Write<T> handle(Class<T> key, boolean required, boolean writes) {
        ComponentType type = declare(key).get(0);
        if (writes && unwritable.contains(key)) {
            throw Workspace.writeForbidden(key);
        }
        if (required) {
            terms.require(type);
        }
        terms.access(type, writes);
        Handle<T> handle = Handle.create(this, type, writes);
        handles = Arrays.copyOf(handles, handles.length + 1);
        handles[handles.length - 1] = handle;
        ValueIndex index = type.index();
        return writes && index != null ? new IndexedHandle<>(handle, index) : handle;
    }

    @Override
    public Query with(Class<?>... types) {
        declare(types).forEach(terms::require);
        return this;
    }

    @Override
    public Query without(Class<?>... types) {
        declare(types).forEach(terms::exclude);
        return this;
    }

    @Override
    public Query withAny(Class<?>... types) {
        terms.requireAny(declareSome("withAny", types));
        return this;
    }

    @Override
    public Query added(Class<?> type) {
        return watch(declare(type), true);
    }

    @Override
    public Query changed(Class<?>... types) {
        return watch(declareSome("changed", types), false);
    }

    private Query watch(List<ComponentType> types, boolean added) {
        if (!(owner instanceof Scope)) {
            throw new IllegalStateException(
                    "A World query has no last run from which added and changed could count. Declare the query with system.query().");
        }
        if (types.size() == 1) {
            terms.require(types.get(0));
        } else {
            terms.requireAny(types);
        }
        types.forEach(type -> terms.access(type, false));
        changes.add(types, added);
        return this;
    }

    private List<ComponentType> declareSome(String method, Class<?>... keys) {
        List<ComponentType> types = declare(keys);
        if (types.isEmpty()) {
            throw new IllegalArgumentException(
                    method + " was given no types, so nothing could match. Name at least one.");
        }
        return types;
    }

    private List<ComponentType> declare(Class<?>... keys) {
        requireDeclaring();
        new ComponentCheck().requireTypes(keys);
        return Arrays.stream(keys).map(owner::register).toList();
    }

    void requireDeclaring() {
        owner.requireDeclaring();
        if (used) {
            throw new IllegalStateException("The query has already been used, so its terms are fixed. Declare all of"
                    + " them before the first loop or lookup, or make another query.");
        }
    }

    @Override
    public void forEach(Consumer<? super Row> body) {
        Scope scope = beginLoop(body);
        try {
            loops.rows(scope, body);
        } finally {
            owner.endLoop(scope);
        }
    }

    @Override
    public void parallelForEach(Consumer<? super Row> body) {
        Scope scope = beginLoop(body);
        try {
            loops.parallelRows(scope, body);
        } finally {
            owner.endLoop(scope);
        }
    }

    @Override
    public void forEachBatch(Consumer<? super Batch> body) {
        Scope scope = beginLoop(body);
        try {
            loops.batches(scope, body);
        } finally {
            owner.endLoop(scope);
        }
    }

    @Override
    public void parallelForEachBatch(Consumer<? super Batch> body) {
        Scope scope = beginLoop(body);
        try {
            loops.parallelBatches(scope, body);
        } finally {
            owner.endLoop(scope);
        }
    }

    @Override
    public <R> R parallelCollect(Collector<? super Row, ?, R> collector) {
        Scope scope = beginLoop(collector);
        try {
            return loops.collect(scope, collector);
        } finally {
            owner.endLoop(scope);
        }
    }

    /** Checks all that a lookup needs, and notes what the next need not check again. */
    final Scope prepareLookups() {
        Scope scope = use();
        if (readyIn == null && owner == scope && changes.isEmpty()) {
            readyIn = scope;
        }
        return scope;
    }

    @Override
    public Row single() {
        return findSingle().orElseThrow(() -> {
            int count = count();
            return new IllegalStateException(use().subject() + " expected a single match but found "
                    + (count == 0 ? "none" : "several (" + count + ")") + ". Use findSingle() if that can happen.");
        });
    }

    @Override
    public Optional<Row> findSingle() {
        Scope scope = use();
        Row only = null;
        for (Table table : matched.get()) {
            int row = changes.firstMatch(table, 0, table.size());
            if (row < table.size()) {
                if (only != null || changes.firstMatch(table, row + 1, table.size()) < table.size()) {
                    return Optional.empty();
                }
                only = rowAt(scope, table, row, table.idAt(row));
            }
        }
        return Optional.ofNullable(only);
    }

    @Override
    public int count() {
        use();
        int count = 0;
        for (Table table : matched.get()) {
            count += changes.count(table);
        }
        return count;
    }

    PlainRow rowAt(Scope scope, Table table, int row, long id) {
        return new PlainRow(this, passIn(scope) + (scope.isDirect() ? Pass.TRACKED : 0), table, row, id);
    }

    long passIn(Scope scope) {
        return level + (scope.isInParallelLoop() ? Pass.INNER : 0);
    }

    boolean matches(long id) {
        long place = storage.placeOf(id);
        Table table = matched.current().at(place);
        return table != Table.NONE && changes.passes(table, Place.row(place));
    }

    boolean isDirect() {
        return owner.isDirect();
    }

    Scope scope() {
        return owner.scope();
    }

    Scope use() {
        return markUsed(owner.scope());
    }

    private Scope beginLoop(Object body) {
        requireNonNull(body, "The loop's body is null.");
        return markUsed(owner.beginLoop());
    }

    private Scope markUsed(Scope scope) {
        changes.requireReadableIn(scope);
        if (owner != scope && terms.writesAny()) {
            owner.mayWrite();
        }
        // Tested first, so that the threads of a parallel loop do not fight over the cache line.
        if (!used) {
            used = true;
        }
        return scope;
    }

    Commands commands() {
        Scope scope = owner.scope();
        return scope.isInParallelLoop() ? scope.loopCommands() : owner.commands();
    }

    /** Where a loop's rows record their commands, or null if those of a single row will never be cancelled. */
    @Nullable
    CommandBuffer bufferIfRowsAreSkipped() {
        return skipsFailedRows ? scope().bufferOfThisThread() : null;
    }

    /** Hears that a loop's row threw, and says whether the loop goes on with the next. */
    boolean goesOnAfter(Throwable thrown, long pass, Table table, int row, int firstCommand) {
        return Pass.hasAny(pass, Pass.OWN)
                ? scope().parallelRowFailed(thrown, table, row, firstCommand)
                : scope().itemFailed(thrown, Entity.fromBits(table.idAt(row)), null, firstCommand);
    }

    /** The types that have a handle and that every match has. */
    List<ComponentType> requiredByHandles() {
        return Arrays.stream(handles)
                .map(handle -> handle.type)
                .filter(terms::requires)
                .distinct()
                .toList();
    }

    /**
     * Brings the way to some tables' arrays into the cache. In a loop over small tables each step of that way is a miss
     * that waits for the one before; here the misses of all the tables overlap. The test keeps the compiler from
     * dropping the reads.
     */
    void prefetch(Table[] tables, int from, int to) {
        for (Handle<?> handle : handles) {
            for (int index = from; index < to; index++) {
                Store store = tables[index].find(handle.id);
                if (store != null && store.capacity() == Integer.MAX_VALUE) {
                    throw new AssertionError("No table is that large");
                }
            }
        }
    }

    /** Completes the stamps that a loop's writes left in a stretch of rows. */
    void stampBlocks(Table table, int from, int to) {
        for (Handle<?> handle : handles) {
            if (handle.writable && handle.type.areChangesWatched() && table.has(handle.id)) {
                table.ticks.changed(handle.id).stampBlocks(from, to, tick.value);
            }
        }
    }

    void forgetTables() {
        matched.forget();
    }

    void setLevels(long run, @Nullable TableQuery looping) {
        level = firstLevel + run * Pass.STEP;
        for (Handle<?> handle : handles) {
            handle.setKeys(level, looping);
        }
    }

    IllegalStateException stale(long pass) {
        String whose = owner instanceof Scope system ? system.subject() : "The world";
        return new IllegalStateException(whose + " made this row or batch for a "
                + (pass == Pass.ENDED ? "loop" : "run") + " that has ended. Keep row.entity() instead, and look it up"
                + " with get(entity).");
    }
}
