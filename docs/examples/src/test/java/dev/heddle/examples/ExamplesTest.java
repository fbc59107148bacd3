package dev.heddle.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.SendResult;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.examples.Components.Armour;
import dev.heddle.examples.Components.Asleep;
import dev.heddle.examples.Components.Health;
import dev.heddle.examples.Components.Poisoned;
import dev.heddle.examples.Components.Position;
import dev.heddle.examples.Components.Target;
import dev.heddle.examples.Components.Velocity;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ExamplesTest {
    private static App appOf(SystemFactory system) {
        return App.builder().addSystem(Stage.UPDATE, "example", system).build();
    }

    @Test
    void theFirstProgramPrintsWhatItsCommentSays() {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            Drift.main(new String[0]);
        } finally {
            System.setOut(original);
        }
        assertThat(printed.toString(UTF_8).strip()).isEqualTo("Position[x=1.0, y=2.0]");
    }

    @Test
    void poisonSparesSleepersAndHurtsTheArmouredLess() {
        try (App app = appOf(Queries::poison)) {
            World world = app.world();
            List<Entity> victims = List.of(
                    world.spawn(new Health(10), new Poisoned()),
                    world.spawn(new Health(10), new Poisoned(), new Armour(1)),
                    world.spawn(new Health(10), new Poisoned(), new Asleep()));
            app.update();
            assertThat(victims)
                    .extracting(victim -> world.get(victim, Health.class).points())
                    .containsExactly(7, 9, 10);
        }
    }

    @Test
    void aHunterChasesItsTargetUntilThatIsGone() {
        try (App app = appOf(Queries::chase)) {
            World world = app.world();
            Entity prey = world.spawn(new Position(4, 6));
            Entity hunter = world.spawn(new Position(1, 2), new Velocity(0, 0), new Target(prey));
            app.update();
            assertThat(world.get(hunter, Velocity.class)).isEqualTo(new Velocity(3, 4));
            world.despawn(prey);
            app.update();
            assertThat(world.has(hunter, Target.class)).isFalse();
        }
    }

    @Test
    void aBatchLoopWritesOneField() {
        try (App app = appOf(Queries::slide)) {
            Entity mover = app.world().spawn(new Position(1, 2), new Velocity(10, 20));
            app.update();
            assertThat(app.world().get(mover, Position.class)).isEqualTo(new Position(11, 2));
        }
    }

    @Test
    void theCensusCountsAfterTheDamageOfASiege() {
        try (App app = App.builder().addPlugin(Scheduling::addTo).build()) {
            app.world().spawn(new Health(10), new Poisoned());
            app.update();
            assertThat(app.world().resource(Queries.TotalHealth.class).points()).isEqualTo(10);
            app.world().insertResource(new Scheduling.Siege());
            app.update();
            assertThat(app.world().resource(Queries.TotalHealth.class).points()).isEqualTo(7);
        }
    }

    @Test
    void aSpawnersIdCanBeStoredAtOnce() {
        try (App app = App.builder()
                .addOnce(Stage.UPDATE, "populate", Changes::populate)
                .build()) {
            app.update();
            Query hunters = app.world().query();
            Entity prey = hunters.read(Target.class).get(hunters.single()).entity();
            assertThat(app.world().get(prey, Health.class)).isEqualTo(new Health(10));
        }
    }

    @Test
    void aWorldLoopDespawnsAsItGoes() {
        try (App app = App.builder().build()) {
            List<Entity> line = Changes.lineUp(app.world());
            Changes.buryTheDead(app.world());
            assertThat(app.world().entityCount()).isEqualTo(500);
            assertThat(line.subList(0, 2)).extracting(app.world()::isAlive).containsExactly(false, true);
        }
    }

    @Test
    void aCallSeesTheEventThatWasSentBeforeIt() {
        try (App app = App.builder().addPlugin(Lobby::addTo).build()) {
            CompletableFuture<Integer> players = Lobby.join(app.inbox(), "scout");
            app.update();
            assertThat(players.join()).isEqualTo(1);
        }
    }

    @Test
    void aNamedEventIsDecodedOrRefused() {
        try (App app =
                App.builder().addPlugin(Lobby::addTo).addPlugin(Lobby::addNames).build()) {
            assertThat(app.inbox().sendNamed("join", "scout")).isEqualTo(SendResult.ACCEPTED);
            assertThat(app.inbox().sendNamed("join", 7)).isEqualTo(SendResult.BAD_PAYLOAD);
            app.update();
            assertThat(app.world().entityCount()).isEqualTo(1);
        }
    }
}
