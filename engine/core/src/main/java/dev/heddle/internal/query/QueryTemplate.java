package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.codegen.Copies;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.Place;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tick;
import dev.heddle.internal.types.Keys;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The methods of a query that make rows for the user's own code. See {@link Copies} for what a template may contain.
 *
 * <p>Each setup function gets a copy, in which the compiler keeps only the branches that its system takes. What is left
 * is small enough to inline, so that a lookup's row is never allocated.
 */
final class QueryTemplate extends TableQuery {
    QueryTemplate(Workspace workspace, QueryOwner owner, Tick tick, LastRun lastRun) {
        super(workspace, owner, tick, lastRun);
    }

    @Override
    public @Nullable Row get(Entity entity) {
        long id = Keys.idOf(entity);
        Scope scope = readyIn;
        if (scope == null || !(scope.isRunningHere() || scope.isLoopThread())) {
            scope = prepareLookups();
        }
        MatchedTables.Snapshot matches = matched.latest();
        if (!matches.isCurrent(storage.tables)) {
            matches = matched.current();
        }
        long place = storage.placeOf(id);
        Table table = matches.at(place);
        // Made before it is known to be wanted: only in this order can the compiler do without allocating it.
        Row row = rowAt(scope, table, Place.row(place), id);
        return table != Table.NONE && (changes.isEmpty() || changes.passes(table, Place.row(place))) ? row : null;
    }

    @Override
    public Iterator<Row> iterator() {
        Scope scope = use();
        Table[] tables = matched.get();
        if (!scope.isDirect() && !changes.isEmpty()) {
            return new ChangedRowIterator(scope, new PlainRow(this, passIn(scope), Table.NONE), tables);
        }
        scope.countMatches(this);
        if (scope.isDirect()) {
            return TrackedWalk.forIterator(this, scope, tables);
        }
        Table only = matched.onlyOneWithRows();
        return only != null
                ? new OneTableIterator(new PlainRow(this, passIn(scope), only))
                : new RowIterator(new PlainRow(this, passIn(scope), Table.NONE), tables);
    }
}
