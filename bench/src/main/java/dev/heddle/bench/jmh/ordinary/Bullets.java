package dev.heddle.bench.jmh.ordinary;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.utils.IntBag;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Entities that come and go: in each frame a tenth expire, and each of those is replaced by a new one. */
@SuppressWarnings("SameNameButDifferent") // The two engines give their components the same names.
final class Bullets {
    private static final int LIFETIME = 10;
    private static final Vec MUZZLE_SPEED = new Vec(1, 2, 3);

    private Bullets() {}

    private static int firstLifeOf(int number) {
        return 1 + number / 8 % LIFETIME;
    }

    /** The bullets do not last, so their state is how many have as many frames to live as that number began with. */
    static double expected() {
        return Program.ENTITIES / (double) LIFETIME;
    }

    static final class Heddle extends HeddleProgram {
        private record Life(int frames) {}

        Heddle(App.Builder builder) {
            super(
                    builder.addSystem(Stage.UPDATE, "expire", Heddle::expire),
                    number -> List.of(new At(Vec.ZERO), new Speed(MUZZLE_SPEED), new Life(firstLifeOf(number))));
        }

        private static Runnable expire(SystemSetup system) {
            Query bullets = system.query();
            Write<Life> life = bullets.write(Life.class);
            return () -> bullets.parallelForEach(row -> {
                int left = life.get(row).frames() - 1;
                life.set(row, new Life(left));
                if (left == 0) {
                    row.commands().despawn(row.entity());
                    row.commands().spawn(new At(new Vec(0, 0, 0)), new Speed(new Vec(1, 2, 3)), new Life(LIFETIME));
                }
            });
        }

        @Override
        public double stateOf(int number) {
            Query bullets = app.world().query().with(At.class, Speed.class);
            Read<Life> life = bullets.read(Life.class);
            return bullets.parallelCollect(
                    Collectors.summingInt(row -> life.get(row).frames() == firstLifeOf(number) ? 1 : 0));
        }
    }

    static final class Artemis extends ArtemisProgram {
        public static final class Life extends Component {
            int frames;
        }

        @SuppressWarnings("NullAway.Init")
        private static final class Expire extends BaseEntitySystem {
            private ComponentMapper<Speed> speeds;
            private ComponentMapper<Life> lives;
            private Archetype bullet;

            Expire() {
                super(Aspect.all(List.of(Life.class)));
            }

            @Override
            protected void initialize() {
                bullet = new ArchetypeBuilder()
                        .add(At.class)
                        .add(Speed.class)
                        .add(Life.class)
                        .build(world);
            }

            @Override
            protected void processSystem() {
                int[] ids = getEntityIds().getData();
                for (int index = 0, size = getEntityIds().size(); index < size; index++) {
                    if (--lives.get(ids[index]).frames == 0) {
                        world.delete(ids[index]);
                        int spawned = world.create(bullet);
                        speeds.get(spawned).set(MUZZLE_SPEED);
                        lives.get(spawned).frames = LIFETIME;
                    }
                }
            }
        }

        Artemis() {
            super(new Expire(), (entity, number) -> {
                entity.create(At.class);
                entity.create(Speed.class).set(MUZZLE_SPEED);
                entity.create(Life.class).frames = firstLifeOf(number);
            });
        }

        @Override
        public double stateOf(int number) {
            IntBag ids = world.getSystem(Expire.class).getEntityIds();
            ComponentMapper<Life> lives = world.getMapper(Life.class);
            return IntStream.range(0, ids.size())
                    .filter(index -> lives.get(ids.get(index)).frames == firstLifeOf(number))
                    .count();
        }
    }
}
