package dev.heddle.inspector;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.inspect.Inspect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads two numbers of a component from the entities that match a filter. Of a large world it takes evenly spaced rows.
 */
final class MapSample implements Job {
    private static final int MOST_ROWS = 3_000;
    private static final int ROWS_IN_A_STEP = 128;

    @SuppressWarnings("ArrayRecordComponent")
    private record Sampling(
            Filter filter, Class<?> type, List<Property> x, List<Property> y, int[] candidates, int stride) {}

    private final Request request;
    private final List<Object> points = new ArrayList<>();
    private @Nullable Sampling plan;
    private int table;
    private int row;

    MapSample(Request request) {
        this.request = request;
    }

    private Sampling planFor(World world) {
        Class<?> type = Types.find(request.text("type"), Types.componentsOf(world));
        Filter filter = new Filter(world, request);
        filter.require(type);
        int[] candidates = filter.candidates();
        return new Sampling(
                filter,
                type,
                Property.along(type, request.text("x")),
                Property.along(type, request.text("y")),
                candidates,
                (IntStream.of(candidates).sum() - 1) / MOST_ROWS + 1);
    }

    @Override
    public @Nullable Object step(World world) {
        if (plan == null) {
            plan = planFor(world);
        }
        for (int read = 0; table < plan.candidates().length && read < ROWS_IN_A_STEP; read++) {
            Entity entity = row < plan.candidates()[table] ? Inspect.entityAt(world, table, row) : null;
            if (entity == null) {
                table++;
                row = 0;
            } else {
                row += plan.stride();
                Object position = plan.filter().matches(world, entity) ? world.get(entity, plan.type()) : null;
                if (Property.read(position, plan.x()) instanceof Number x
                        && Property.read(position, plan.y()) instanceof Number y
                        && Double.isFinite(x.doubleValue() + y.doubleValue())) {
                    // JavaScript's numbers cannot hold every id.
                    points.add(List.of(x.doubleValue(), y.doubleValue(), table, String.valueOf(entity.bits())));
                }
            }
        }
        return table < plan.candidates().length ? null : Map.of("points", points, "stride", plan.stride());
    }
}
