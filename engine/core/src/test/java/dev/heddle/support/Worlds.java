package dev.heddle.support;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.query.jit.InliningDirective;
import dev.heddle.support.Components.Health;
import java.util.ArrayList;
import java.util.List;

/** Fills and inspects worlds. */
public final class Worlds {
    private Worlds() {}

    /** Spawns entities whose {@link Health} counts up from 0. */
    public static List<Entity> spawnNumbered(World world, int count) {
        return world.spawnBatch(count, Health::new);
    }

    /** The entities that have all these components, in iteration order. */
    public static List<Entity> entitiesWith(World world, Class<?>... types) {
        List<Entity> entities = new ArrayList<>();
        world.query().with(types).forEach(row -> entities.add(row.entity()));
        return entities;
    }

    /** All components of a type, in iteration order. */
    public static <T> List<T> valuesOf(World world, Class<T> type) {
        Query query = world.query();
        Read<T> component = query.read(type);
        List<T> values = new ArrayList<>();
        query.forEach(row -> values.add(component.get(row)));
        return values;
    }

    /** Heddle's loops do not wait for the compiler directive, so one frame or many may pass before it is added. */
    public static void updateUntilTheDirectiveIsDecided(App app) {
        do {
            app.update();
        } while (InliningDirective.status() == InliningDirective.Status.NOT_NEEDED_YET);
    }
}
