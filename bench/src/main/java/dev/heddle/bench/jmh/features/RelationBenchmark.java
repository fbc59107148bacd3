package dev.heddle.bench.jmh.features;

import static java.util.Objects.requireNonNull;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Sources;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each of 10,000 parties adds up the health of its ten members, who are spread evenly over the world. */
@OperationsPerInvocation(RelationBenchmark.MEMBERS)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class RelationBenchmark extends Defaults {
    static final int MEMBERS = 100_000;
    private static final int PARTIES = 10_000;

    private static void requireTotal(int total) {
        if (total != 3 * MEMBERS / PARTIES) {
            throw new AssertionError("A party's health is " + total + ".");
        }
    }

    /** The members point at their party. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public static class OnHeddle {
        record MemberOf(Entity party) {}

        record Health(int points) {}

        record Total(int points) {}

        App app;
        private List<Entity> parties;

        @Setup
        public void setUp() {
            OtherSystems.run();
            app = App.builder()
                    .threads(1)
                    .addRelation(MemberOf.class, OnDeadTarget.UNLINK)
                    .addSystem(Stage.UPDATE, "sum", OnHeddle::sum)
                    .build();
            parties = app.world().spawnBatch(PARTIES, number -> new Total(0));
            app.world()
                    .spawnBatch(
                            MEMBERS, number -> new Health(3), number -> new MemberOf(parties.get(number % PARTIES)));
        }

        private static Runnable sum(SystemSetup system) {
            Sources members = system.sources(MemberOf.class);
            Read<Health> health = system.query().read(Health.class);
            Query parties = system.query();
            Write<Total> total = parties.write(Total.class);
            return () -> parties.forEach(row -> {
                int points = 0;
                for (Entity member : members.of(row.entity())) {
                    points += requireNonNull(health.find(member)).points();
                }
                total.set(row, new Total(points));
            });
        }

        @TearDown
        public void checkAnswer() {
            parties.forEach(party -> requireTotal(
                    requireNonNull(app.world().get(party, Total.class)).points()));
            app.close();
        }
    }

    /**
     * Artemis-odb has no lookup of sources, so each party holds a list of its members, which the program must keep
     * true.
     */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public static class OnArtemis {
        public static final class Party extends Component {
            final IntBag members = new IntBag(16);
            int total;
        }

        public static final class Life extends Component {
            int points;
        }

        private static final class Sum extends BaseEntitySystem {
            private ComponentMapper<Party> parties;
            private ComponentMapper<Life> lives;

            Sum() {
                super(Aspect.all(List.of(Party.class)));
            }

            @Override
            protected void processSystem() {
                int[] ids = getEntityIds().getData();
                for (int index = 0, size = getEntityIds().size(); index < size; index++) {
                    Party party = parties.get(ids[index]);
                    int points = 0;
                    for (int member = 0; member < party.members.size(); member++) {
                        points += lives.get(party.members.get(member)).points;
                    }
                    party.total = points;
                }
            }
        }

        com.artemis.World world;
        private List<Party> parties;

        @Setup
        public void setUp() {
            world = new com.artemis.World(new WorldConfiguration()
                    .expectedEntityCount(MEMBERS + PARTIES)
                    .setSystem(new Sum()));
            parties = IntStream.range(0, PARTIES)
                    .mapToObj(number -> world.edit(world.create()).create(Party.class))
                    .toList();
            for (int number = 0; number < MEMBERS; number++) {
                int member = world.create();
                world.edit(member).create(Life.class).points = 3;
                parties.get(number % PARTIES).members.add(member);
            }
        }

        @TearDown
        public void checkAnswer() {
            parties.forEach(party -> requireTotal(party.total));
        }
    }

    @Benchmark
    public void heddle(OnHeddle state) {
        state.app.advance(Duration.ZERO);
    }

    @Benchmark
    public void artemis(OnArtemis state) {
        state.world.process();
    }
}
