package dev.heddle.bench.jmh.ordinary;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Messages: each entity hits its target, whose health falls. Artemis has no messages, and subtracts the damage
 * directly.
 */
@SuppressWarnings("SameNameButDifferent") // The two engines give their components the same names.
final class Hits {
    private Hits() {}

    private static int damageOf(int number) {
        return 1 + number % 3;
    }

    static double expected(int number, int frames) {
        return -frames
                * IntStream.range(0, Program.ENTITIES)
                        .filter(other -> Targets.of(other) == number)
                        .map(Hits::damageOf)
                        .sum();
    }

    static final class Heddle extends HeddleProgram {
        private record Attack(Entity target, int damage) {}

        private record Hp(int points) {}

        private record Hit(Entity target, int damage) {}

        Heddle(App.Builder builder, SystemFactory hurt) {
            super(
                    builder.addSystem(Stage.UPDATE, "attack", Heddle::attack).addSystem(Stage.UPDATE, "hurt", hurt),
                    number -> List.of(new Hp(0), new Attack(Entity.fromBits(0), 0)));
            for (int number = 0; number < ENTITIES; number++) {
                app.world().insert(entities[number], new Attack(entities[Targets.of(number)], damageOf(number)));
            }
        }

        private static Runnable attack(SystemSetup system) {
            Query attackers = system.query();
            Read<Attack> attacks = attackers.read(Attack.class);
            MessageWriter<Hit> hits = system.writeMessages(Hit.class);
            return () -> attackers.parallelForEach(row -> {
                Attack attack = attacks.get(row);
                hits.write(row, new Hit(attack.target(), attack.damage()));
            });
        }

        static Runnable hurtByLookup(SystemSetup system) {
            Query victims = system.query();
            Write<Hp> hp = victims.write(Hp.class);
            MessageReader<Hit> hits = system.readMessages(Hit.class);
            return () -> hits.forEach(hit -> {
                Row victim = victims.get(hit.target());
                if (victim != null) {
                    hp.set(victim, new Hp(hp.get(victim).points() - hit.damage()));
                }
            });
        }

        static Runnable hurtByAddress(SystemSetup system) {
            Query victims = system.query();
            Write<Hp> hp = victims.write(Hp.class);
            MessageReader<Hit> hits = system.readMessages(Hit.class);
            return () -> hits.parallelForEach(
                    victims,
                    Hit::target,
                    (row, hit) -> hp.set(row, new Hp(hp.get(row).points() - hit.damage())));
        }

        @Override
        public double stateOf(int number) {
            return get(number, Hp.class).points();
        }
    }

    static final class Artemis extends ArtemisProgram {
        public static final class Attack extends Component {
            int target;
            int damage;
        }

        public static final class Hp extends Component {
            int points;
        }

        @SuppressWarnings("NullAway.Init")
        private static final class Strike extends BaseEntitySystem {
            private ComponentMapper<Attack> attacks;
            private ComponentMapper<Hp> hps;

            Strike() {
                super(Aspect.all(List.of(Attack.class)));
            }

            @Override
            protected void processSystem() {
                int[] ids = getEntityIds().getData();
                for (int index = 0, size = getEntityIds().size(); index < size; index++) {
                    Attack attack = attacks.get(ids[index]);
                    Hp hp = hps.get(attack.target);
                    if (hp != null) {
                        hp.points -= attack.damage;
                    }
                }
            }
        }

        Artemis() {
            super(new Strike(), (entity, number) -> {
                entity.create(Hp.class);
                Attack attack = entity.create(Attack.class);
                attack.target = Targets.of(number);
                attack.damage = damageOf(number);
            });
        }

        @Override
        public double stateOf(int number) {
            return world.getMapper(Hp.class).get(number).points;
        }
    }
}
