package dev.heddle.internal.query;

import dev.heddle.Commands;
import dev.heddle.internal.run.ParallelWork;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.ComponentType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Owns the queries of one system or observer, and keeps their {@link AccessToken}s in step with its runs. */
public final class SystemQueries implements QueryOwner, RunContext.Listener {
    final RunContext context;
    private TableQuery[] queries = {};

    public SystemQueries(RunContext context) {
        this.context = context;
    }

    public void add(TableQuery query) {
        context.setListener(this);
        context.app.storage().onNewTables(query.matched::forget);
        query.setLevels(1, null);
        queries = Arrays.copyOf(queries, queries.length + 1);
        queries[queries.length - 1] = query;
    }

    public int size() {
        return queries.length;
    }

    public void endDeclaring() {
        context.endDeclaring();
        boolean anyFilter = Arrays.stream(queries).anyMatch(query -> query.filter.readsData());
        Arrays.stream(queries).forEach(query -> query.stampsMayWait = !anyFilter);
    }

    @Override
    public void runChanged(long run, @Nullable ParallelWork loop) {
        for (TableQuery query : queries) {
            query.setLevels(run, loop);
        }
    }

    @Override
    public boolean isDirect() {
        return context.isDirect();
    }

    @Override
    public void requireDeclaring() {
        context.requireDeclaring();
    }

    @Override
    public ComponentType register(Class<?> key) {
        return context.app.storage().types.register(key);
    }

    @Override
    public RunContext context() {
        context.requireRunning("its query");
        return context;
    }

    @Override
    public RunContext beginLoop() {
        return context();
    }

    @Override
    public void endLoop(RunContext ended) {}

    @Override
    public Commands commands() {
        return context.output.commands;
    }
}
