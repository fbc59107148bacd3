package dev.heddle.bench.jmh.loops;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import java.util.List;
import java.util.stream.IntStream;

/** Ashley with a family, mappers and a loop by index. */
@SuppressWarnings("NullAway.Init")
public class AshleyFragmented extends FragmentedState {
    private static final ComponentMapper<MutableData> DATA = ComponentMapper.getFor(MutableData.class);

    private static final class Update extends AshleyLoop {
        Update() {
            super(Family.all(MutableData.class).get());
        }

        @Override
        public void update(float deltaTime) {
            for (int index = 0, size = members.size(); index < size; index++) {
                DATA.get(members.get(index)).value += 1;
            }
        }
    }

    private Engine engine;

    @Override
    void populate() {
        engine = Worlds.ashley(new Update());
        for (List<MutableComponent> markers : markersOfEntities()) {
            Entity entity = new Entity().add(new MutableData());
            markers.forEach(entity::add);
            engine.addEntity(entity);
        }
    }

    @Override
    void runFrame() {
        engine.update(0);
    }

    @Override
    long countWith(float value) {
        return IntStream.range(0, entities())
                .mapToObj(engine.getEntities()::get)
                .filter(entity -> DATA.get(entity).value == value)
                .count();
    }
}
