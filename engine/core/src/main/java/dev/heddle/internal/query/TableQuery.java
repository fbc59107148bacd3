package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.Commands;
import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.run.AppContext;
import dev.heddle.internal.run.FailureMode;
import dev.heddle.internal.run.ParallelWork;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tick;
import dev.heddle.internal.types.ComponentCheck;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link Query} for systems and for the world, which a generated subclass completes. */
public abstract class TableQuery implements Query {
    public final Storage storage;
    public final RowFilter filter = new RowFilter();
    final ParallelRows parallelRows = new ParallelRows(this);
    private final LastRun lastRun;

    /** What writes through this query are stamped with. */
    public final Tick tick;

    private final Set<Class<?>> unwritable;
    final boolean skipsFailedRows;
    private final QueryOwner owner;

    /**
     * The context of its system, or null if it is the world's. Every loop asks, so it spares them the way through the
     * owner.
     */
    private final @Nullable RunContext system;

    private final Terms terms = new Terms();
    public final MatchedTables matched;
    private final Loops loops;
    private Handle<?>[] handles = {};
    private boolean used;

    /** The context whose threads may look rows up with no further check. Threads that race to set it agree. */
    public @Nullable RunContext readyIn;

    /** Whether nothing can look for changes while one of its loops runs, because its system has no change filter. */
    public boolean stampsMayWait;

    private final long firstLevel = AccessToken.firstLevel();

    /** See {@link AccessToken}. It never rises for the world's queries, which have no runs. */
    long level = firstLevel;

    public TableQuery(AppContext app, QueryOwner owner, Tick tick, LastRun lastRun) {
        storage = app.storage();
        unwritable = app.unwritable();
        skipsFailedRows = app.failureMode() == FailureMode.SKIP_ITEM;
        this.lastRun = lastRun;
        this.tick = tick;
        this.owner = owner;
        system = owner instanceof SystemQueries queries ? queries.context : null;
        matched = new MatchedTables(storage.tables, terms);
        loops = new Loops(this, matched);
    }

    protected abstract <T> Handle<T> newHandle(ComponentType type, boolean writable);

    /** The loops for one class of body, over rows that have all the required types. */
    protected abstract RowLoop newLoop(Class<?> bodyClass, List<ComponentType> required, @Nullable RowLoop earlier);

    /** Counts a loop towards those that make classes of their own worthwhile, and returns null once they are. */
    protected abstract @Nullable RowLoop sharedLoopWhileCold();

    protected abstract void noteFirstLookup();

    /** Counts a loop whose body the compiler will take on by itself, and not within a loop of Heddle's. */
    protected abstract void noteLoopInUsersCode();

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
            throw AppContext.writeForbidden(key);
        }
        if (required) {
            require(type);
        } else if (type.sparse) {
            filter.presence.allow(type);
        }
        terms.access(type, writes);
        Handle<T> handle = newHandle(type, writes);
        handles = Arrays.copyOf(handles, handles.length + 1);
        handles[handles.length - 1] = handle;
        return writes && (type.index() != null || type.links != null) ? new KeyedHandle<>(handle) : handle;
    }

    @Override
    public Query with(Class<?>... types) {
        declare(types).forEach(this::require);
        return this;
    }

    private void require(ComponentType type) {
        terms.require(type);
        if (type.sparse) {
            filter.usePresence().require(type);
        }
    }

    @Override
    public Query without(Class<?>... types) {
        for (ComponentType type : declare(types)) {
            terms.exclude(type);
            if (type.sparse) {
                filter.usePresence().exclude(type);
            }
        }
        return this;
    }

    @Override
    public Query withAny(Class<?>... types) {
        List<ComponentType> anyOf = declareSome("withAny", types);
        terms.requireAny(anyOf);
        if (anyOf.stream().anyMatch(type -> type.sparse)) {
            filter.usePresence().requireAny(anyOf);
        }
        return this;
    }

    @Override
    public Query includeDisabled() {
        requireDeclaring();
        terms.includesDisabled = true;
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
        if (system == null) {
            throw new IllegalStateException(
                    "A World query has no last run from which added and changed could count. Declare the query with system.query().");
        }
        if (types.size() == 1) {
            terms.require(types.get(0));
        } else {
            terms.requireAny(types);
        }
        types.forEach(type -> terms.access(type, false));
        filter.add(new ChangeTerm(types, added, lastRun));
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
        terms.includesDisabled |= Arrays.asList(keys).contains(Disabled.class);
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
        RunContext context = beginLoop(body);
        try {
            loops.rows(context, body);
        } finally {
            endLoop(context);
        }
    }

    @Override
    public void forEachShuffled(RandomGenerator random, Consumer<? super Row> body) {
        requireNonNull(random, "The generator is null.");
        RunContext context = beginLoop(body);
        try {
            noteLoopInUsersCode();
            loops.shuffledRows(context, random.nextLong(), body);
        } finally {
            endLoop(context);
        }
    }

    @Override
    public void parallelForEach(Consumer<? super Row> body) {
        RunContext context = beginLoop(body);
        try {
            loops.parallelRows(context, body);
        } finally {
            endLoop(context);
        }
    }

    @Override
    public void forEachBatch(Consumer<? super Batch> body) {
        RunContext context = beginLoop(body);
        try {
            loops.batches(context, body);
        } finally {
            endLoop(context);
        }
    }

    @Override
    public void parallelForEachBatch(Consumer<? super Batch> body) {
        RunContext context = beginLoop(body);
        try {
            loops.parallelBatches(context, body);
        } finally {
            endLoop(context);
        }
    }

    @Override
    public <R> R parallelCollect(Collector<? super Row, ?, R> collector) {
        RunContext context = beginLoop(collector);
        try {
            return loops.collect(context, collector);
        } finally {
            endLoop(context);
        }
    }

    /** Runs a parallel loop of another kind than the public ones. Each call of the visitor lies within one chunk. */
    public <B> void parallelVisit(PreparedVisitor<B> visitor, B body) {
        RunContext context = beginLoop(body);
        try {
            loops.parallelVisit(context, visitor, body);
        } finally {
            endLoop(context);
        }
    }

    /** Whether its loops run in a context: that of its own system, or any if it is the world's. */
    public boolean belongsTo(RunContext context) {
        return system == null ? context.app.storage() == storage && context.isDirect() : system == context;
    }

    /** Checks all that a lookup needs, and notes what the next need not check again. */
    public final RunContext prepareLookups() {
        RunContext context = use();
        if (readyIn == null && system != null && !filter.readsData()) {
            noteFirstLookup();
            readyIn = context;
        }
        return context;
    }

    @Override
    public int batchCount() {
        use();
        return ParallelRows.batchesIn(matched.get());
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
        RunContext context = use();
        Row only = null;
        for (Table table : matched.get()) {
            int row = filter.firstMatch(table, 0, table.size());
            if (row < table.size()) {
                if (only != null || filter.firstMatch(table, row + 1, table.size()) < table.size()) {
                    return Optional.empty();
                }
                only = rowAt(context, table, row, table.idAt(row));
            }
        }
        return Optional.ofNullable(only);
    }

    @Override
    public int count() {
        use();
        int count = 0;
        for (Table table : matched.get()) {
            count += filter.count(table);
        }
        return count;
    }

    protected PlainRow rowAt(RunContext context, Table table, int row, long id) {
        return new PlainRow(this, tokenIn(context) + (context.isDirect() ? AccessToken.TRACKED : 0), table, row, id);
    }

    protected long tokenIn(RunContext context) {
        return level + (context.isInParallelLoop() ? AccessToken.INNER : 0);
    }

    boolean matches(long id) {
        long address = storage.addressOf(id);
        Table table = matched.current().at(address);
        return table != Table.NONE && filter.passes(table, RowAddress.row(address));
    }

    public boolean isDirect() {
        return owner.isDirect();
    }

    RunContext context() {
        if (system == null) {
            return owner.context();
        }
        system.requireRunning("its query");
        return system;
    }

    protected RunContext use() {
        return markUsed(context());
    }

    private RunContext beginLoop(Object body) {
        requireNonNull(body, "The loop's body is null.");
        return markUsed(system == null ? owner.beginLoop() : context());
    }

    private void endLoop(RunContext context) {
        if (system == null) {
            owner.endLoop(context);
        }
    }

    private RunContext markUsed(RunContext context) {
        filter.requireReadableIn(context);
        if (system == null && terms.writesAny()) {
            owner.mayWrite();
        }
        // Tested first, so that the threads of a parallel loop do not fight over the cache line.
        if (!used) {
            used = true;
        }
        return context;
    }

    Commands commands() {
        if (system != null) {
            return system.commandsOfThisThread();
        }
        RunContext context = owner.context();
        return context.isInParallelLoop() ? context.laneOfThisThread("a row's commands").commands : owner.commands();
    }

    /** Where a loop's rows record their commands, or null if those of a single row will never be cancelled. */
    public @Nullable CommandBuffer bufferIfRowsAreSkipped() {
        return skipsFailedRows ? context().bufferOfThisThread() : null;
    }

    /** Hears that a loop's row threw, and says whether the loop goes on with the next. */
    public boolean goesOnAfter(Throwable thrown, long token, Table table, int row, int firstCommand) {
        return AccessToken.hasAny(token, AccessToken.OWN)
                ? context().faults().parallelRowFailed(thrown, table, row, firstCommand)
                : context().faults().itemFailed(thrown, Entity.fromBits(table.idAt(row)), null, firstCommand);
    }

    /** Like {@link #goesOnAfter}, for a message that a parallel loop passed to a row. */
    public boolean goesOnAfterMessage(
            Throwable thrown, Table table, int row, Object message, int place, int firstCommand) {
        return context().faults().parallelMessageFailed(thrown, table, row, message, place, firstCommand);
    }

    /** The types that have a handle and that every row of a matching table has. */
    protected final List<ComponentType> requiredByHandles() {
        return Arrays.stream(handles)
                .map(handle -> handle.type)
                .filter(type -> terms.requires(type) && !type.sparse)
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
    public void stampBlocks(Table table, int from, int to) {
        for (Handle<?> handle : handles) {
            if (handle.writable && handle.type.areChangesWatched() && table.has(handle.id)) {
                table.ticks.changed(handle.id).stampBlocks(from, to, tick.value);
            }
        }
    }

    /** Counts the rows of a loop that cannot count them as it goes. */
    protected final void countMatches(RunContext context) {
        if (context.meter() != null) {
            context.countRows(count());
        }
    }

    void setLevels(long run, @Nullable ParallelWork looping) {
        level = firstLevel + run * AccessToken.STEP;
        for (Handle<?> handle : handles) {
            handle.setKeys(level, looping);
        }
    }

    IllegalStateException stale(long token) {
        String whose = system != null ? system.subject() : "The world";
        return new IllegalStateException(whose + " made this row or batch for a "
                + (token == AccessToken.ENDED ? "loop" : "run")
                + " that has ended. Keep row.entity() instead, and look it up"
                + " with get(entity).");
    }
}
