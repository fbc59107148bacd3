package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.inspect.Inspect;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorldFeaturesTest {
    @Test
    void aMonsterTargetsTheWorstThreatThatIsAlive() {
        try (App app = App.builder().addPlugin(Threats::addTo).build()) {
            World world = app.world();
            Entity monster = world.spawn(new Threats.Monster());
            Entity knight = world.spawn();
            Entity archer = world.spawn();
            Stream.of(
                            new Threats.Hit(monster, knight, 3),
                            new Threats.Hit(monster, archer, 5),
                            new Threats.Hit(monster, knight, 3))
                    .forEach(world::trigger);
            app.update();
            assertThat(world.sources(Threats.Targets.class).of(knight)).containsExactly(monster);
            world.despawn(knight);
            app.update();
            assertThat(world.sources(Threats.Targets.class).of(archer)).containsExactly(monster);
            assertThat(world.entityCount()).isEqualTo(3);
        }
    }

    @Test
    void anInfectionFollowsTheContactsAndEndsAfterAWeek() {
        try (App app = App.builder().addPlugin(Contacts::addTo).build()) {
            World world = app.world();
            Entity first = world.spawn(new Contacts.Infected(), new Contacts.Immune());
            Entity close = world.spawn();
            Entity careful = world.spawn();
            world.spawn(new Contacts.Contact(first, close, 1));
            world.spawn(new Contacts.Contact(close, careful, 0));
            IntStream.range(0, 7).forEach(day -> app.advance(Duration.ofDays(1)));
            assertThat(world.has(close, Contacts.Infected.class)).isTrue();
            app.advance(Duration.ofDays(1));
            assertThat(Inspect.componentsOf(world, close)).containsExactly(new Contacts.Immune());
            assertThat(Inspect.componentsOf(world, careful)).isEmpty();
        }
    }

    @Test
    void aChiefComesWithAGuardRegeneratesIsHastedAndFindsItsWay() {
        try (App app = App.builder()
                .addPlugin(builder -> Monsters.addTo(builder, Runnable::run))
                .build()) {
            World world = app.world();
            Entity chief = Monsters.spawnChief(world);
            Entity guard = Hierarchy.childrenOf(world, chief).get(0);
            world.apply(commands -> {
                Monsters.haste(commands, chief);
                Monsters.sendTo(commands, chief, 3, 5);
            });
            app.advance(Duration.ofMillis(200));

            assertThat(Inspect.componentsOf(world, guard))
                    .contains(new Monsters.Guards(chief), new Monsters.Health(11));
            assertThat(Inspect.componentsOf(world, chief))
                    .contains(new Monsters.Health(55), new Monsters.Hasted(), new Monsters.Route(List.of(3, 4, 5)));
            assertThat(world.timeLeft(chief, "haste")).contains(Duration.ofMillis(4_800));
        }
    }
}
