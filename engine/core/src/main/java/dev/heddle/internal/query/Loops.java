package dev.heddle.internal.query;

import dev.heddle.Batch;
import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.function.Consumer;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** The ways to visit one query's matches. The caller has checked that the scope may be used. */
final class Loops {
    /** A query that outlives many bodies must not pin all their class loaders. */
    private static final int MOST_LOOPS_KEPT = 16;

    private final TableQuery query;
    private final MatchedTables matched;
    private final ChangeFilter changes;

    /**
     * Threads of a parallel loop race to set this, which is harmless: it is immutable, and one that is lost is made
     * again.
     */
    private @Nullable RowLoop latestLoop;

    Loops(TableQuery query, MatchedTables matched) {
        this.query = query;
        this.matched = matched;
        changes = query.changes;
    }

    void rows(Scope scope, Consumer<? super Row> body) {
        if (scope.isInParallelLoop()) {
            rowsInOrder(scope, body);
            return;
        }
        RunFaults faults = scope.faults();
        faults.beginLoop();
        try {
            rowsInOrder(scope, body);
        } finally {
            faults.endLoop();
        }
    }

    private void rowsInOrder(Scope scope, Consumer<? super Row> body) {
        if (scope.isDirect()) {
            scope.countMatches(query);
            trackedRows(scope, body);
        } else if (changes.isEmpty()) {
            scope.countMatches(query);
            loopFor(body).visitTables(body, query, query.passIn(scope), matched.get());
        } else {
            inOrder(scope, loopFor(body), body);
        }
    }

    private <B> void inOrder(Scope scope, Visitor<B> visitor, B body) {
        for (Table table : matched.get()) {
            scope.countRows(changes.visitRuns(visitor, body, query, query.passIn(scope), table, 0, table.size()));
        }
    }

    private void trackedRows(Scope scope, Consumer<? super Row> body) {
        TrackedWalk walk = new TrackedWalk(query, scope, matched.get());
        if (!changes.isEmpty()) {
            // Any write could make an entity match that did not at the start.
            walk.freeze();
        }
        if (scope.isInParallelLoop() || !changes.isEmpty()) {
            walk.visitAll(scope, body);
            return;
        }
        Runnable freeze = walk::freeze;
        query.storage.guard.beforeNextChange(freeze);
        try {
            walk.visitAll(scope, body);
        } finally {
            query.storage.guard.cancel(freeze);
        }
    }

    void batches(Scope scope, Consumer<? super Batch> body) {
        boolean locked = lockStructure(scope);
        try {
            inOrder(scope, BatchCursor.VISITOR, body);
        } finally {
            unlockStructure(locked);
        }
    }

    void parallelRows(Scope scope, Consumer<? super Row> body) {
        scope.parallelPass().plan(matched.get());
        execute(scope, loopFor(body), body, true);
    }

    void parallelBatches(Scope scope, Consumer<? super Batch> body) {
        scope.parallelPass().plan(matched.get());
        execute(scope, BatchCursor.VISITOR, body, false);
    }

    <A, R> R collect(Scope scope, Collector<? super Row, A, R> collector) {
        Reduction<A, R> reduction = new Reduction<>(
                scope, collector, this::loopFor, scope.parallelPass().plan(matched.get()));
        execute(scope, Reduction::visit, reduction, false);
        return reduction.finish();
    }

    private <B> void execute(Scope scope, Visitor<B> visitor, B body, boolean mayMerge) {
        boolean locked = lockStructure(scope);
        try {
            scope.parallelPass().execute(query, visitor, body, mayMerge);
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

    private RowLoop loopFor(Object body) {
        RowLoop latest = latestLoop;
        int known = 0;
        for (RowLoop loop = latest; loop != null; loop = loop.earlier, known++) {
            if (loop.bodyClass == body.getClass()) {
                return loop;
            }
        }
        RowLoop added = LoopClasses.newLoop(
                body.getClass(), query.requiredByHandles(), known < MOST_LOOPS_KEPT ? latest : null);
        latestLoop = added;
        return added;
    }
}
