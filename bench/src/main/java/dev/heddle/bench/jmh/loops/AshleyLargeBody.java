package dev.heddle.bench.jmh.loops;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import dev.heddle.bench.jmh.loops.Walker.Build;
import dev.heddle.bench.jmh.loops.Walker.Pace;
import dev.heddle.bench.jmh.loops.Walker.Place;
import dev.heddle.bench.jmh.loops.Walker.Stamina;
import dev.heddle.bench.jmh.loops.Walker.Waypoint;

/** Ashley with a family, mappers and a loop by index. */
@SuppressWarnings("NullAway.Init")
public class AshleyLargeBody extends LargeBodyState {
    private static final ComponentMapper<Place> PLACE = ComponentMapper.getFor(Place.class);
    private static final ComponentMapper<Pace> PACE = ComponentMapper.getFor(Pace.class);
    private static final ComponentMapper<Waypoint> WAYPOINT = ComponentMapper.getFor(Waypoint.class);
    private static final ComponentMapper<Stamina> STAMINA = ComponentMapper.getFor(Stamina.class);
    private static final ComponentMapper<Build> BUILD = ComponentMapper.getFor(Build.class);

    private static final class Walk extends AshleyLoop {
        Walk() {
            super(Family.all(Place.class, Pace.class, Waypoint.class, Stamina.class, Build.class)
                    .get());
        }

        @Override
        public void update(float deltaTime) {
            for (int index = 0, size = members.size(); index < size; index++) {
                Entity entity = members.get(index);
                Walking.step(
                        PLACE.get(entity),
                        PACE.get(entity),
                        WAYPOINT.get(entity),
                        STAMINA.get(entity),
                        BUILD.get(entity));
            }
        }
    }

    private Engine engine;

    @Override
    void populate() {
        engine = Worlds.ashley(new Walk());
        for (int index = 0; index < ENTITIES; index++) {
            Walker walker = Walker.numbered(index);
            engine.addEntity(new Entity()
                    .add(walker.place())
                    .add(walker.pace())
                    .add(walker.waypoint())
                    .add(walker.stamina())
                    .add(walker.build()));
        }
    }

    @Override
    void runFrame() {
        engine.update(0);
    }

    @Override
    Walker.Progress progressOf(int index) {
        Entity entity = engine.getEntities().get(index);
        return new Walker(
                        PLACE.get(entity),
                        PACE.get(entity),
                        WAYPOINT.get(entity),
                        STAMINA.get(entity),
                        BUILD.get(entity))
                .progress();
    }
}
