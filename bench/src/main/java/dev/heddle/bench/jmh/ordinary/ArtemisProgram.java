package dev.heddle.bench.jmh.ordinary;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.EntityEdit;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * A world of Artemis-odb, with flat mutable components. An entity's id is its number. The systems write their loops
 * out, which is what Artemis's optimising build plugin makes of them.
 */
abstract class ArtemisProgram implements Program {
    /** Three floats. */
    public abstract static class Triple extends Component {
        float x;
        float y;
        float z;

        final void set(Vec v) {
            x = v.x();
            y = v.y();
            z = v.z();
        }

        final double mark() {
            return new Vec(x, y, z).mark();
        }
    }

    public static final class At extends Triple {}

    public static final class Speed extends Triple {}

    public static final class Red extends Component {}

    public static final class Green extends Component {}

    public static final class Blue extends Component {}

    private static final List<Class<? extends Component>> TAGS = List.of(Red.class, Green.class, Blue.class);

    final World world;

    ArtemisProgram(BaseSystem system, ObjIntConsumer<EntityEdit> components) {
        world = new World(new WorldConfiguration().expectedEntityCount(ENTITIES).setSystem(system));
        for (int number = 0; number < ENTITIES; number++) {
            EntityEdit entity = world.edit(world.create());
            components.accept(entity, number);
            for (int tag = 0; tag < TAGS.size(); tag++) {
                if ((number >> tag & 1) != 0) {
                    entity.create(TAGS.get(tag));
                }
            }
        }
    }

    @Override
    public final void frame() {
        world.process();
    }
}
