package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.SnapshotRules;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Samples.Box;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DiscardTest {
    private interface Item {}

    private record Coin(int worth) implements Item {}

    private record Relic(int age) implements Item {}

    private enum Curse {
        RUST
    }

    private record Shrine(int size, Relic relic) {}

    private record Ruin(int size) {}

    private record Hand(Item item) {
        Hand {
            requireNonNull(item);
        }
    }

    private static final class Wrapper {
        final Item item;

        Wrapper(Item item) {
            this.item = item;
        }
    }

    private static final Relic RELIC = new Relic(900);
    private static final Coin COIN = new Coin(1);

    private final Apps apps = new Apps(1);
    private final App old = apps.build(builder -> builder.snapshotRules(DiscardTest::common));
    private final App next = apps.build(builder -> builder.snapshotRules(DiscardTest::discarding));

    @AfterEach
    void close() {
        apps.close();
    }

    private static void common(SnapshotRules rules) {
        rules.declare(Box.class, Coin.class, Hand.class)
                .addCodec(Wrapper.class, Item.class, wrapper -> wrapper.item, Wrapper::new);
    }

    private static void discarding(SnapshotRules rules) {
        common(rules.discard(Relic.class.getName()).discard(Curse.class.getName()));
    }

    private Object carried(Object value) throws IOException {
        Entity entity = old.world().spawn(new Box(value));
        assertThat(SnapshotBytes.carry(old, next)).isEmpty();
        return next.world().get(entity, Box.class).value();
    }

    @Test
    void collectionsLeaveADiscardedElementOrEntryOut() throws IOException {
        assertThat(carried(Arrays.asList(COIN, RELIC, null, Curse.RUST))).isEqualTo(Arrays.asList(COIN, null));
        assertThat(carried(new HashSet<>(List.of(COIN, RELIC)))).isEqualTo(Set.of(COIN));
        assertThat(carried(Map.of(RELIC, 1, 2, RELIC, Curse.RUST, 3, 4, COIN))).isEqualTo(Map.of(4, COIN));
        assertThat(carried(Optional.of(RELIC))).isEqualTo(Optional.empty());
        assertThat(carried(List.of(new Box(List.of(RELIC))))).isEqualTo(List.of(new Box(List.of())));
    }

    @Test
    void whatIsMadeOfADiscardedTypeGoesWithIt() throws IOException {
        for (Object value : List.of(
                RELIC,
                Curse.RUST,
                new Relic[] {RELIC},
                new Relic[0][],
                EnumSet.of(Curse.RUST),
                EnumSet.noneOf(Curse.class),
                new EnumMap<>(Map.of(Curse.RUST, 1)),
                new Wrapper(RELIC))) {
            assertThat(carried(value)).isNull();
            assertThat(carried(List.of(value, 1))).isEqualTo(List.of(1));
            assertThat((Object[]) carried(new Object[] {value, 1})).containsExactly(null, 1);
        }
    }

    @Test
    void aComponentGoesOnlyFromTheRowsWhoseStandInIsDiscarded() throws IOException {
        Entity gone = old.world().spawn(new Wrapper(RELIC), COIN);
        Entity kept = old.world().spawn(new Wrapper(COIN), COIN);
        SnapshotBytes.carry(old, next);

        assertThat(next.world().has(gone, Wrapper.class)).isFalse();
        assertThat(next.world().get(gone, Coin.class)).isEqualTo(COIN);
        assertThat(next.world().get(kept, Wrapper.class).item).isEqualTo(COIN);
    }

    @Test
    void aFieldInColumnsBecomesNullAndOneThatWentWithItsTypeIsNotReported() throws IOException {
        Entity entity = old.world().spawn(new Shrine(3, RELIC));
        Snapshot.take(old).restoreInto(next);
        assertThat(next.world().get(entity, Shrine.class)).isEqualTo(new Shrine(3, null));

        App later = apps.build(builder ->
                builder.snapshotRules(rules -> discarding(rules.addFormerName(Ruin.class, Shrine.class.getName()))));
        assertThat(SnapshotBytes.carry(old, later)).isEmpty();
        assertThat(later.world().get(entity, Ruin.class)).isEqualTo(new Ruin(3));
    }

    @Test
    void aConstructorThatRefusesTheGapIsNamedWithTheDiscardedType() {
        old.world().spawn(new Hand(RELIC));
        String[] named = {"constructor of " + Hand.class.getName(), "discarded " + Relic.class.getName(), "addSplit"};

        assertIllegalArgument(() -> SnapshotBytes.carry(old, next), named);
        assertIllegalArgument(() -> Snapshot.take(old).restoreInto(next), named);
        assertThat(next.world().entityCount()).isZero();
    }

    @Test
    void resourcesMessagesAndLocalStateLoseItTooAndReadersKeepTheirPlace() throws IOException {
        List<Object> seen = new ArrayList<>();
        Plugin systems = builder -> builder.addSystem(Stage.PRE_UPDATE, "early", system -> {
                    MessageWriter<Item> finds = system.writeMessages(Item.class);
                    return () -> List.of(RELIC, new Coin(1)).forEach(finds::write);
                })
                .addSystem(Stage.UPDATE, "read", system -> {
                    MessageReader<Item> finds = system.readMessages(Item.class);
                    Local<Box> own = system.local("own", Box.class, () -> new Box(List.of()));
                    return () -> {
                        seen.add(own.get());
                        own.set(new Box(List.of(RELIC, COIN)));
                        finds.forEach(seen::add);
                    };
                })
                .addSystem(Stage.POST_UPDATE, "late", system -> {
                    MessageWriter<Item> finds = system.writeMessages(Item.class);
                    return () -> List.of(new Coin(2), RELIC, new Coin(3)).forEach(finds::write);
                });
        App from = apps.build(systems);
        App to = apps.build(builder -> builder.addPlugin(systems).snapshotRules(DiscardTest::discarding));
        from.world().insertResource(new Box(Optional.of(RELIC)));
        from.world().insertResource(Item.class, RELIC);
        from.update();
        seen.clear();

        assertThat(SnapshotBytes.carry(from, to)).isEmpty();
        to.update();

        assertThat(seen).containsExactly(new Box(List.of(COIN)), new Coin(2), new Coin(3), RELIC, new Coin(1));
        assertThat(to.world().resource(Box.class)).isEqualTo(new Box(Optional.empty()));
        assertThat(to.world().findResource(Item.class)).isEmpty();
    }
}
