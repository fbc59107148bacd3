package dev.heddle.bench.jmh.loops;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.heddle.bench.ecosystem.dominion.Dominions;
import dev.heddle.bench.jmh.loops.Walker.Build;
import dev.heddle.bench.jmh.loops.Walker.Pace;
import dev.heddle.bench.jmh.loops.Walker.Place;
import dev.heddle.bench.jmh.loops.Walker.Stamina;
import dev.heddle.bench.jmh.loops.Walker.Waypoint;
import java.util.ArrayList;
import java.util.List;

/** Dominion with a search made once, for components without their entities. */
@SuppressWarnings("NullAway.Init")
public class DominionLargeBody extends LargeBodyState {
    private final List<Entity> spawned = new ArrayList<>(ENTITIES);
    private Results<Results.With5<Place, Pace, Waypoint, Stamina, Build>> walkers;

    @Override
    void populate() {
        Dominion dominion = Dominions.create();
        for (int index = 0; index < ENTITIES; index++) {
            spawned.add(dominion.createEntity(new Place(), new Pace(), new Waypoint(), new Stamina(), new Build()));
        }
        // A pass of its own, so that its garbage does not lie between the components.
        for (int index = 0; index < ENTITIES; index++) {
            walker(spawned.get(index)).start(index);
        }
        walkers = dominion.findCompositionsWith(Place.class, Pace.class, Waypoint.class, Stamina.class, Build.class);
    }

    @Override
    void runFrame() {
        for (Results.With5<Place, Pace, Waypoint, Stamina, Build> walker : walkers) {
            Walking.step(walker.comp1(), walker.comp2(), walker.comp3(), walker.comp4(), walker.comp5());
        }
    }

    @Override
    Walker.Progress progressOf(int index) {
        return walker(spawned.get(index)).progress();
    }

    private static Walker walker(Entity entity) {
        return new Walker(
                entity.get(Place.class),
                entity.get(Pace.class),
                entity.get(Waypoint.class),
                entity.get(Stamina.class),
                entity.get(Build.class));
    }
}
