package dev.heddle.internal.query;

import dev.heddle.Batch;
import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** The ways to visit one query's matches. The caller has checked that the scope may be used. */
final class Loops {
    private final TableQuery query;
    private final MatchedTables matched;
    private final ChangeFilter changes;

    /** Threads of a parallel loop race to set this, which is harmless: it is immutable and checked on use. */
    private @Nullable RowLoop latestLoop;

    Loops(TableQuery query, MatchedTables matched) {
        this.query = query;
        this.matched = matched;
        changes = query.changes;
    }

    void rows(Scope scope, Consumer<? super Row> body) {
        Table[] tables = matched.get();
        if (scope.isDirect()) {
            trackedRows(scope, tables, body);
            return;
        }
        RowLoop loop = loopFor(body);
        int lane = laneIn(scope);
        for (Table table : tables) {
            int size = table.size();
            for (int start = changes.firstMatch(table, 0, size), end;
                    start < size;
                    start = changes.firstMatch(table, end, size)) {
                end = changes.endOfRun(table, start, size);
                loop.visit(body, query, scope.pass(), lane, table, start, end);
            }
        }
    }

    private void trackedRows(Scope scope, Table[] tables, Consumer<? super Row> body) {
        if (tables.length == 0) {
            return;
        }
        TrackedWalk walk = new TrackedWalk(query, scope.pass(), laneIn(scope), tables);
        if (!changes.isEmpty()) {
            // Any write could make an entity match that did not at the start.
            walk.freeze();
        }
        if (scope.isInParallelLoop() || !changes.isEmpty()) {
            walk.visitAll(body);
            return;
        }
        Runnable freeze = walk::freeze;
        query.storage.guard.beforeNextChange(freeze);
        try {
            walk.visitAll(body);
        } finally {
            query.storage.guard.cancel(freeze);
        }
    }

    Iterator<Row> iterator(Scope scope) {
        Table[] tables = matched.get();
        if (tables.length == 0) {
            return Collections.emptyIterator();
        }
        if (!scope.isDirect()) {
            return new RowIterator(query, scope.pass(), laneIn(scope), tables);
        }
        // Nobody says when an iterator is abandoned, so it cannot wait to be told of the first change.
        TrackedWalk walk = new TrackedWalk(query, scope.pass(), laneIn(scope), tables);
        walk.freeze();
        return walk;
    }

    void batches(Scope scope, Consumer<? super Batch> body) {
        boolean locked = lockStructure(scope);
        try {
            for (Table table : matched.get()) {
                int size = table.size();
                for (int start = changes.firstMatch(table, 0, size), end;
                        start < size;
                        start = changes.firstMatch(table, end, size)) {
                    end = changes.endOfRun(table, start, size);
                    BatchCursor.visit(body, query, scope.pass(), laneIn(scope), table, start, end);
                }
            }
        } finally {
            unlockStructure(locked);
        }
    }

    void parallelRows(Scope scope, Consumer<? super Row> body) {
        RowLoop loop = loopFor(body);
        scope.parallelPass().plan(matched.get());
        execute(
                scope,
                (chunk, pass, lane, table, from, to) -> loop.visit(body, query, pass, lane, table, from, to),
                true);
    }

    void parallelBatches(Scope scope, Consumer<? super Batch> body) {
        scope.parallelPass().plan(matched.get());
        execute(
                scope,
                (chunk, pass, lane, table, from, to) -> BatchCursor.visit(body, query, pass, lane, table, from, to),
                false);
    }

    <A, R> R collect(Scope scope, Collector<? super Row, A, R> collector) {
        Reduction<A, R> reduction =
                new Reduction<>(query, collector, scope.parallelPass().plan(matched.get()));
        execute(scope, reduction, false);
        return reduction.finish();
    }

    private void execute(Scope scope, ParallelPass.Visitor visitor, boolean mayMerge) {
        boolean locked = lockStructure(scope);
        try {
            scope.parallelPass().execute(query, visitor, mayMerge);
        } finally {
            unlockStructure(locked);
        }
    }

    /** Only a direct scope could change the structure, and inside a parallel loop it is locked already. */
    private boolean lockStructure(Scope scope) {
        boolean needed = scope.isDirect() && !scope.isInParallelLoop();
        if (needed) {
            query.storage.guard.lock();
        }
        return needed;
    }

    private void unlockStructure(boolean locked) {
        if (locked) {
            query.storage.guard.unlock();
        }
    }

    private RowLoop loopFor(Consumer<? super Row> body) {
        RowLoop loop = latestLoop;
        if (loop == null || loop.bodyClass != body.getClass()) {
            loop = RowLoop.of(body.getClass());
            latestLoop = loop;
        }
        return loop;
    }

    static int laneIn(Scope scope) {
        return scope.isInParallelLoop() ? Cursor.INNER : Cursor.SEQUENTIAL;
    }
}
