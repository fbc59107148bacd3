package dev.heddle.bench.jmh.loops;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.heddle.bench.jmh.loops.Walker.Build;
import dev.heddle.bench.jmh.loops.Walker.Pace;
import dev.heddle.bench.jmh.loops.Walker.Place;
import dev.heddle.bench.jmh.loops.Walker.Stamina;
import dev.heddle.bench.jmh.loops.Walker.Waypoint;
import java.util.List;

/** Artemis-odb with the loop written out over mappers. */
@SuppressWarnings("NullAway.Init")
public class ArtemisLargeBody extends LargeBodyState {
    private static final class Walk extends BaseEntitySystem {
        private ComponentMapper<Place> place;
        private ComponentMapper<Pace> pace;
        private ComponentMapper<Waypoint> waypoint;
        private ComponentMapper<Stamina> stamina;
        private ComponentMapper<Build> build;

        Walk() {
            super(Aspect.all(TYPES));
        }

        @Override
        protected void processSystem() {
            IntBag members = subscription.getEntities();
            int[] ids = members.getData();
            for (int index = 0, size = members.size(); index < size; index++) {
                int id = ids[index];
                Walking.step(place.get(id), pace.get(id), waypoint.get(id), stamina.get(id), build.get(id));
            }
        }

        Walker walker(int id) {
            return new Walker(place.get(id), pace.get(id), waypoint.get(id), stamina.get(id), build.get(id));
        }
    }

    private static final List<Class<? extends Component>> TYPES =
            List.of(Place.class, Pace.class, Waypoint.class, Stamina.class, Build.class);

    private final Walk walk = new Walk();
    private World world;

    @Override
    void populate() {
        world = Worlds.artemis(ENTITIES, walk);
        ArchetypeBuilder builder = new ArchetypeBuilder();
        TYPES.forEach(builder::add);
        Archetype archetype = builder.build(world);
        for (int index = 0; index < ENTITIES; index++) {
            world.create(archetype);
        }
        // A pass of its own, so that its garbage does not lie between the components.
        for (int id = 0; id < ENTITIES; id++) {
            walk.walker(id).start(id);
        }
    }

    @Override
    void runFrame() {
        world.process();
    }

    @Override
    Walker.Progress progressOf(int index) {
        return walk.walker(index).progress();
    }
}
