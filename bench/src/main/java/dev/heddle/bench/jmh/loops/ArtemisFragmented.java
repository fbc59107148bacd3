package dev.heddle.bench.jmh.loops;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.utils.IntBag;
import java.util.List;
import java.util.stream.IntStream;

/** Artemis-odb, which has no tables: its loop is over one list of ids, whatever else the entities have. */
@SuppressWarnings("NullAway.Init")
public class ArtemisFragmented extends FragmentedState {
    private static final class Update extends BaseEntitySystem {
        private ComponentMapper<MutableData> data;

        Update() {
            super(Aspect.all(List.of(MutableData.class)));
        }

        @Override
        protected void processSystem() {
            IntBag members = subscription.getEntities();
            int[] ids = members.getData();
            for (int index = 0, size = members.size(); index < size; index++) {
                data.get(ids[index]).value += 1;
            }
        }
    }

    private World world;

    @Override
    void populate() {
        world = Worlds.artemis(entities(), new Update());
        // Artemis makes a marker object for each entity. Adding those afterwards leaves the data adjacent in memory.
        Archetype bare = new ArchetypeBuilder().add(MutableData.class).build(world);
        int[] ids =
                IntStream.range(0, entities()).map(index -> world.create(bare)).toArray();
        List<List<MutableComponent>> markers = markersOfEntities();
        for (int index = 0; index < ids.length; index++) {
            for (MutableComponent marker : markers.get(index)) {
                world.getMapper(marker.getClass()).create(ids[index]);
            }
        }
    }

    @Override
    void runFrame() {
        world.process();
    }

    @Override
    long countWith(float value) {
        return IntStream.range(0, entities())
                .mapToObj(world.getMapper(MutableData.class)::get)
                .filter(data -> data.value == value)
                .count();
    }
}
