package dev.heddle.bench.jmh.ordinary;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.util.List;

/** Lookups: each entity sets its speed to the way from its own place to that of its goal. */
@SuppressWarnings("SameNameButDifferent") // The two engines give their components the same names.
final class Chase {
    private Chase() {}

    private static Vec placeOf(int number) {
        return new Vec(number, number % 100, 1);
    }

    static double expected(int number, int frames) {
        return frames == 0
                ? 0
                : placeOf(Targets.of(number)).minus(placeOf(number)).mark();
    }

    static final class Heddle extends HeddleProgram {
        private record Goal(Entity entity) {}

        Heddle(App.Builder builder) {
            super(
                    builder.addSystem(Stage.UPDATE, "chase", Heddle::chase),
                    number -> List.of(new At(placeOf(number)), new Speed(Vec.ZERO), new Goal(Entity.fromBits(0))));
            for (int number = 0; number < ENTITIES; number++) {
                app.world().insert(entities[number], new Goal(entities[Targets.of(number)]));
            }
        }

        private static Runnable chase(SystemSetup system) {
            Query chasers = system.query();
            Read<At> at = chasers.read(At.class);
            Read<Goal> goal = chasers.read(Goal.class);
            Write<Speed> speed = chasers.write(Speed.class);
            Query places = system.query();
            Read<At> place = places.read(At.class);
            return () -> chasers.forEach(row -> {
                Row target = places.get(goal.get(row).entity());
                if (target != null) {
                    speed.set(
                            row,
                            new Speed(place.get(target).v().minus(at.get(row).v())));
                }
            });
        }

        @Override
        public double stateOf(int number) {
            return get(number, Speed.class).v().mark();
        }
    }

    static final class Artemis extends ArtemisProgram {
        public static final class Goal extends Component {
            int entity;
        }

        @SuppressWarnings("NullAway.Init")
        private static final class Pursue extends BaseEntitySystem {
            private ComponentMapper<At> ats;
            private ComponentMapper<Speed> speeds;
            private ComponentMapper<Goal> goals;

            Pursue() {
                super(Aspect.all(List.of(At.class, Speed.class, Goal.class)));
            }

            @Override
            protected void processSystem() {
                int[] ids = getEntityIds().getData();
                for (int index = 0, size = getEntityIds().size(); index < size; index++) {
                    At target = ats.get(goals.get(ids[index]).entity);
                    if (target != null) {
                        At at = ats.get(ids[index]);
                        Speed speed = speeds.get(ids[index]);
                        speed.x = target.x - at.x;
                        speed.y = target.y - at.y;
                        speed.z = target.z - at.z;
                    }
                }
            }
        }

        Artemis() {
            super(new Pursue(), (entity, number) -> {
                entity.create(At.class).set(placeOf(number));
                entity.create(Speed.class);
                entity.create(Goal.class).entity = Targets.of(number);
            });
        }

        @Override
        public double stateOf(int number) {
            return world.getMapper(Speed.class).get(number).mark();
        }
    }
}
