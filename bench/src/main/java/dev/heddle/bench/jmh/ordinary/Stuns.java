package dev.heddle.bench.jmh.ordinary;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A tag that comes and goes: in each frame a tenth of the entities are stunned, and the last frame's tenth recover. */
@SuppressWarnings("SameNameButDifferent") // The two engines give their components the same names.
final class Stuns {
    private static final int PHASES = 10;

    private Stuns() {}

    private static int phaseOf(int number) {
        return number / 8 % PHASES;
    }

    static double expected(int number, int frames) {
        return frames > 0 && phaseOf(number) == frames % PHASES ? 1 : 0;
    }

    static final class Heddle extends HeddleProgram {
        record Stunned() {}

        private record Phase(int value) {}

        Heddle(App.Builder builder) {
            super(
                    builder.addSystem(Stage.UPDATE, "stun", Heddle::stun)
                            .addSystem(Stage.UPDATE, "recover", Heddle::recover),
                    number -> List.of(new At(Vec.ZERO), new Speed(Vec.ZERO), new Phase(phaseOf(number))));
        }

        private static Runnable stun(SystemSetup system) {
            Query awake = system.query().without(Stunned.class);
            Read<Phase> phase = awake.read(Phase.class);
            AtomicInteger frames = new AtomicInteger();
            return () -> {
                int due = frames.incrementAndGet() % PHASES;
                awake.parallelForEach(row -> {
                    if (phase.get(row).value() == due) {
                        row.commands().insert(row.entity(), new Stunned());
                    }
                });
            };
        }

        private static Runnable recover(SystemSetup system) {
            Query stunned = system.query().with(Stunned.class);
            return () -> stunned.parallelForEach(row -> row.commands().remove(row.entity(), Stunned.class));
        }

        @Override
        public double stateOf(int number) {
            return app.world().has(entities[number], Stunned.class) ? 1 : 0;
        }
    }

    static final class Artemis extends ArtemisProgram {
        public static final class Stunned extends Component {}

        public static final class Phase extends Component {
            int value;
        }

        /** One loop does both, so that Artemis need not keep lists of the stunned and the others. */
        @SuppressWarnings("NullAway.Init")
        private static final class Stun extends BaseEntitySystem {
            private ComponentMapper<Phase> phases;
            private ComponentMapper<Stunned> stunned;
            private int frames;

            Stun() {
                super(Aspect.all(List.of(Phase.class)));
            }

            @Override
            protected void processSystem() {
                int due = ++frames % PHASES;
                int[] ids = getEntityIds().getData();
                for (int index = 0, size = getEntityIds().size(); index < size; index++) {
                    int id = ids[index];
                    if (stunned.has(id)) {
                        stunned.remove(id);
                    } else if (phases.get(id).value == due) {
                        stunned.create(id);
                    }
                }
            }
        }

        Artemis() {
            super(new Stun(), (entity, number) -> {
                entity.create(At.class);
                entity.create(Speed.class);
                entity.create(Phase.class).value = phaseOf(number);
            });
        }

        @Override
        public double stateOf(int number) {
            return world.getMapper(Stunned.class).has(number) ? 1 : 0;
        }
    }
}
