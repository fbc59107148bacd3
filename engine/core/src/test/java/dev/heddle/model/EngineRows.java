package dev.heddle.model;

import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.ParallelFor;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.Use;
import dev.heddle.model.Handles.Cursor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** One of a script's queries on the engine. */
final class EngineRows implements Handles.Rows {
    private final Query query;
    private final ParallelFor parallel;
    private final Style style;
    private final Map<Kind, Read<Object>> handles = new EnumMap<>(Kind.class);

    /** The column of {@link Kind#FLAT}, or null unless this is a batch loop with a handle on that. */
    private final Column<int[]> column;

    EngineRows(SystemSetup system, QuerySpec spec, Style style) {
        query = system.query();
        parallel = system.parallelFor();
        this.style = style;
        spec.uses().forEach(use -> handles.put(use.kind(), declare(use)));
        if (spec.includesDisabled()) {
            query.includeDisabled();
        }
        filter(spec.with(), query::with);
        filter(spec.without(), query::without);
        filter(spec.withAny(), query::withAny);
        filter(spec.changed(), query::changed);
        spec.added().forEach(kind -> query.added(kind.type()));
        Read<Object> flat = handles.get(Kind.FLAT);
        if (flat == null || !style.isBatch()) {
            column = null;
        } else if (spec.written().contains(Kind.FLAT)) {
            column = ((Write<Object>) flat).writableColumn("value", int[].class);
        } else {
            column = flat.column("value", int[].class);
        }
    }

    private Read<Object> declare(Use use) {
        Class<Object> type = use.kind().type();
        if (use.writes()) {
            return use.optional() ? query.writeOptional(type) : query.write(type);
        }
        return use.optional() ? query.readOptional(type) : query.read(type);
    }

    private static void filter(List<Kind> kinds, Consumer<Class<?>[]> term) {
        if (!kinds.isEmpty()) {
            term.accept(kinds.stream().map(Kind::type).toArray(Class<?>[]::new));
        }
    }

    @Override
    public int count() {
        return query.count();
    }

    @Override
    public Cursor get(Entity entity) {
        Row row = query.get(entity);
        return row == null ? null : new EngineCursor.OnRow(row, handles);
    }

    @Override
    public List<Long> visit(ToLongFunction<Cursor> body) {
        Function<Row, Long> visit = row -> body.applyAsLong(new EngineCursor.OnRow(row, handles));
        List<Long> results = Collections.synchronizedList(new ArrayList<>());
        switch (style) {
            case FOR_EACH -> query.forEach(row -> results.add(visit.apply(row)));
            case SHUFFLED -> query.forEachShuffled(() -> 0, row -> results.add(visit.apply(row)));
            case ITERATOR -> {
                for (Row row : query) {
                    results.add(visit.apply(row));
                }
            }
            case BATCH -> query.forEachBatch(batch -> visitBatch(batch, body, results));
            case PARALLEL -> query.parallelForEach(row -> results.add(visit.apply(row)));
            case PARALLEL_BATCH -> query.parallelForEachBatch(batch -> visitBatch(batch, body, results));
            case INDEXED -> {
                List<Entity> matches = new ArrayList<>();
                query.forEach(row -> matches.add(row.entity()));
                parallel.run(matches.size(), index -> results.add(visit.apply(query.get(matches.get(index)))));
            }
            case PARALLEL_COLLECT ->
                results.addAll(query.parallelCollect(Collectors.mapping(visit, Collectors.toList())));
        }
        if (!style.showsOrder()) {
            Collections.sort(results);
        }
        return results;
    }

    /** It finishes the batch before it throws, so that the outcome does not depend on where batches end. */
    private void visitBatch(Batch batch, ToLongFunction<Cursor> body, List<Long> results) {
        int[] values = column != null && column.has(batch) ? column.array(batch) : null;
        boolean failed = false;
        for (int index = batch.start(); index < batch.end(); index++) {
            try {
                results.add(body.applyAsLong(new EngineCursor.InBatch(batch, index, values)));
            } catch (PlannedFailure planned) {
                failed = true;
            }
        }
        if (failed) {
            throw new PlannedFailure();
        }
    }
}
