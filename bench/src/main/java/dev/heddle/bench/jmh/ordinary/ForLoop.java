package dev.heddle.bench.jmh.ordinary;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.ComponentMapper;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.util.List;

/** A {@code for} statement over several tables adds each entity's speed to its place. */
@SuppressWarnings("SameNameButDifferent") // The two engines give their components the same names.
final class ForLoop {
    private ForLoop() {}

    private static Vec speedOf(int number) {
        return new Vec(number % 5, 1, 2);
    }

    static double expected(int number, int frames) {
        return speedOf(number).times(frames).mark();
    }

    static final class Heddle extends HeddleProgram {
        Heddle(App.Builder builder) {
            super(
                    builder.addSystem(Stage.UPDATE, "move", Heddle::move),
                    number -> List.of(new At(Vec.ZERO), new Speed(speedOf(number))));
        }

        private static Runnable move(SystemSetup system) {
            Query movers = system.query();
            Write<At> at = movers.write(At.class);
            Read<Speed> speed = movers.read(Speed.class);
            return () -> {
                for (Row row : movers) {
                    at.set(row, new At(at.get(row).v().plus(speed.get(row).v())));
                }
            };
        }

        @Override
        public double stateOf(int number) {
            return get(number, At.class).v().mark();
        }
    }

    static final class Artemis extends ArtemisProgram {
        @SuppressWarnings("NullAway.Init")
        private static final class Move extends BaseEntitySystem {
            private ComponentMapper<At> ats;
            private ComponentMapper<Speed> speeds;

            Move() {
                super(Aspect.all(List.of(At.class, Speed.class)));
            }

            @Override
            protected void processSystem() {
                int[] ids = getEntityIds().getData();
                for (int index = 0, size = getEntityIds().size(); index < size; index++) {
                    At at = ats.get(ids[index]);
                    Speed speed = speeds.get(ids[index]);
                    at.x += speed.x;
                    at.y += speed.y;
                    at.z += speed.z;
                }
            }
        }

        Artemis() {
            super(new Move(), (entity, number) -> {
                entity.create(At.class);
                entity.create(Speed.class).set(speedOf(number));
            });
        }

        @Override
        public double stateOf(int number) {
            return world.getMapper(At.class).get(number).mark();
        }
    }
}
