package dev.heddle.inspector;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.inspect.Inspect;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a page of the entities that match a filter, from a place in the tables on. After a second it gives what it has,
 * with the place to go on from. The world moves between its steps, so an entity that changes its row then may be
 * missed.
 */
final class EntitySearch implements Job {
    private static final int PAGE = 25;
    private static final int ROWS_IN_A_STEP = 256;
    private static final int LINES_OF_A_COMPONENT = 4;
    private static final int MOST_COMPONENTS = 8;

    private final Request request;
    private final long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
    private final Map<Entity, Object> found = new LinkedHashMap<>();
    private final long wanted;
    private @Nullable Filter filter;
    private int[] candidates = {};
    private int table;
    private int row;

    EntitySearch(Request request) {
        this.request = request;
        wanted = request.has("count") ? Math.max(1, Math.min(PAGE, request.number("count"))) : PAGE;
        long from = request.has("from") ? Math.max(0, request.number("from")) : 0;
        table = (int) (from >>> Integer.SIZE);
        row = (int) from & Integer.MAX_VALUE;
    }

    @Override
    public @Nullable Object step(World world) {
        if (filter == null) {
            filter = new Filter(world, request);
            candidates = filter.candidates();
        }
        for (int tested = 0; table < candidates.length && tested < ROWS_IN_A_STEP; tested++) {
            Entity entity = row < candidates[table] ? Inspect.entityAt(world, table, row) : null;
            if (entity == null) {
                table++;
                row = 0;
            } else if (!filter.matches(world, entity)) {
                row++;
            } else if (found.size() == wanted) {
                return answer();
            } else {
                found.put(entity, summaryOf(world, entity, filter.named()));
                row++;
                return null;
            }
        }
        return table >= candidates.length || System.nanoTime() - deadline > 0 ? answer() : null;
    }

    private Map<String, Object> answer() {
        return Map.of(
                "entities",
                List.copyOf(found.values()),
                "next",
                table < candidates.length ? String.valueOf(((long) table << Integer.SIZE) + row) : "",
                "searched",
                IntStream.of(candidates).limit(table).asLongStream().sum() + row,
                "candidates",
                IntStream.of(candidates).asLongStream().sum());
    }

    /** The components that the filter names come first. */
    private static Map<String, Object> summaryOf(World world, Entity entity, Set<Class<?>> named) {
        List<?> components = Inspect.componentsOf(world, entity).stream()
                .sorted(Comparator.comparing(value -> !named.contains(Types.of(value))))
                .limit(MOST_COMPONENTS)
                .map(value -> Map.of(
                        "name",
                        Types.nameOf(Types.of(value)),
                        "values",
                        Fields.of(value, LINES_OF_A_COMPONENT).stream()
                                .map(Fields.Line::text)
                                .toList()))
                .toList();
        return Map.of("link", Views.linkTo(entity), "components", components);
    }
}
