package dev.heddle.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.replication.Game.At;
import dev.heddle.replication.Game.Banner;
import dev.heddle.replication.Game.Eyes;
import dev.heddle.replication.Game.Health;
import dev.heddle.replication.Game.HeldBy;
import dev.heddle.replication.Game.Hit;
import dev.heddle.replication.Game.OwnedBy;
import dev.heddle.replication.Game.Party;
import dev.heddle.replication.Game.Stealth;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplicationTest {
    private final List<Update> updates = new ArrayList<>();
    private final Game.Client client = new Game.Client(Game.SCHEMA);
    private App app;
    private World world;
    private Viewer viewer;

    private void start(Replication.Builder builder, Function<World, View> view) {
        Replication replication = builder.build();
        app = App.builder()
                .threads(1)
                .onFailure(failures::add)
                .addPlugin(replication)
                .build();
        world = app.world();
        viewer = replication.connect(0, view.apply(world), updates::add);
    }

    private final List<SystemFailure> failures = new ArrayList<>();

    @AfterEach
    void close() {
        client.close();
        if (app != null) {
            app.close();
        }
    }

    private Update lostTick() {
        app.advance(Duration.ZERO);
        return updates.get(updates.size() - 1);
    }

    private Update tick() {
        Update update = lostTick();
        client.apply(update.toBytes());
        viewer.acknowledge(client.mirror.receipt());
        return update;
    }

    @Test
    void changesCountFromTheAcknowledgedTickAndEqualValuesSendNothing() {
        start(Game.rules(), any -> View.everything(null));
        Entity entity = world.spawn(new At(1, 1), new Health(1));
        assertThat(tick().changes())
                .map(Change::toString)
                .containsExactly(entity + " entered, added [At[x=1, y=1], Health[points=1]], changed [], removed []");
        world.insert(entity, new At(1, 1), new Health(1));
        assertThat(tick().changes()).isEmpty();
        world.insert(entity, new Health(2), new Banner());
        lostTick();
        world.remove(entity, At.class);
        viewer.setLastInput(9);
        assertThat(tick().changes())
                .map(Change::toString)
                .containsExactly(entity + " added [Banner[]], changed [Health[points=2]], removed [At]");
        assertThat(client.mirror.lastInput()).isEqualTo(9);
        world.despawn(entity);
        assertThat(tick().changes()).map(Change::toString).containsExactly(entity + " left");
        assertThat(tick().changes()).isEmpty();
    }

    @Test
    void aValueThatIsSentAgainDoesNotReachObserversTwice() {
        start(Game.rules(), any -> View.everything(null));
        Entity entity = world.spawn(new Health(1));
        client.apply(lostTick().toBytes());
        client.apply(lostTick().toBytes());
        world.insert(entity, new Health(2));
        byte[] last = tick().toBytes();
        assertThat(client.apply(last)).isFalse();
        assertThat(client.inserted).containsExactly(new Health(1), new Health(2));
    }

    @Test
    void aSlowTypesValuesWaitButItsAdditionDoesNot() {
        start(Game.rules().every(4, Health.class), any -> View.everything(null));
        Entity entity = world.spawn(new At(0, 0));
        tick();
        for (int points = 2; points <= 7; points++) {
            world.insert(entity, new Health(points));
            tick();
        }
        assertThat(client.inserted).containsExactly(new Health(2), new Health(4));
        tick();
        assertThat(client.inserted).endsWith(new Health(7));
    }

    @Test
    void aReferenceStaysTheSameWhileItsTargetComesAndGoes() {
        start(Replication.builder(Game.SCHEMA).space(Game.SPACE), own -> View.within(own.spawn(new At(0, 0)), 5, 2));
        Entity target = world.spawn(new At(6, 0));
        Entity pointer = world.spawn(new At(1, 0), new HeldBy(target));
        tick();
        World local = client.app.world();
        Entity standIn = local.get(client.mirror.localOf(pointer.bits()).orElseThrow(), HeldBy.class)
                .holder();
        List<At> seen = new ArrayList<>();
        for (int x : new int[] {6, 5, 7, 8, 6}) {
            world.insert(target, new At(x, 0));
            tick();
            seen.add(local.get(standIn, At.class));
        }
        assertThat(seen).containsExactly(null, new At(5, 0), new At(7, 0), null, null);
        world.remove(pointer, HeldBy.class);
        tick();
        assertThat(local.isAlive(standIn)).isFalse();
    }

    @Test
    void aBudgetHoldsAndIsSharedByPriority() {
        start(
                Game.rules().priority(4, Health.class),
                any -> View.everything(null).withBudget(300));
        List<Entity> urgent = world.spawnBatch(100, Health::new);
        List<Entity> others = world.spawnBatch(100, number -> new At(0, 0));
        tick();
        Map<Boolean, Integer> sent = new HashMap<>();
        for (int round = 1; round < 200; round++) {
            for (int number = 0; number < 100; number++) {
                world.insert(urgent.get(number), new Health(-round));
                world.insert(others.get(number), new At(round, 0));
            }
            Update update = tick();
            assertThat(update.toBytes().length).isBetween(150, 300);
            update.changes().forEach(change -> sent.merge(urgent.contains(change.entity()), 1, Integer::sum));
        }
        assertThat((double) sent.get(true) / sent.get(false)).isBetween(3.0, 5.0);
        assertThat(client.app.world().entityCount()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSilentClientIsClosedBeforeItsBacklogGrowsWithoutBound(boolean byEvents) {
        start(Game.rules(), any -> View.everything(null));
        for (int round = 0; round < 22; round++) {
            assertThat(round > 16 || !viewer.isClosed()).isTrue();
            List<Entity> batch = world.spawnBatch(byEvents ? 0 : 1_000, Health::new);
            IntStream.range(0, byEvents ? 1_000 : 0).forEach(number -> world.trigger(new Hit(null, number)));
            lostTick();
            batch.forEach(world::despawn);
        }
        assertThat(viewer.isClosed()).isTrue();
    }

    @Test
    void aChangeIsEncodedOnceForAllClients() {
        Replication replication = Game.rules().build();
        AtomicInteger calls = new AtomicInteger();
        Function<Object, String> encoder = record -> calls.incrementAndGet() + " " + record;
        Queue<String> texts = new ConcurrentLinkedQueue<>();
        app = App.builder().threads(4).alwaysParallel().addPlugin(replication).build();
        for (int number = 0; number < 100; number++) {
            replication.connect(
                    0,
                    View.everything(null),
                    update -> texts.add(update.changes().get(0).added().get(0).encodedBy(encoder)));
        }
        app.world().spawn(new Health(3));
        app.advance(Duration.ZERO);
        assertThat(texts).hasSize(100).containsOnly("1 Health[points=3]");
    }

    @Test
    void aValueThatCannotBeSentNamesItsEntityAndLosesNoOtherChange() {
        record Speed(float value) {}
        start(
                Replication.builder(Schema.of(Speed.class, Health.class).quantised(Speed.class, 0.5)),
                any -> View.everything(null));
        tick();
        Entity broken = world.spawn(new Speed(Float.NaN));
        world.spawn(new Health(5));
        tick();
        assertThat(failures).singleElement().asString().contains(broken.toString(), "NaN");

        assertThat(client.inserted).containsExactly(new Health(5));
    }

    @Test
    void misuseNamesTheFix() {
        record Bag(List<String> items) {}
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Schema.of(Bag.class))
                .withMessageContainingAll("Bag holds a List", "change in place");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Schema.of(AtomicInteger.class))
                .withMessageContaining("no record");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Game.rules().ownerOnly(Party.class))
                .withMessageContaining("Schema.of");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Replication.builder(Game.SCHEMA)
                        .build()
                        .connect(0, View.within(Entity.fromBits(1), 1, 0), updates::add))
                .withMessageContaining("no space");
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        Game.rules().space(Game.SPACE.carrying(Health.class)).build())
                .withMessageContaining("without them");
    }

    @Test
    void aSlowTypesLatestValueGoesToNewcomersAndWithEvents() {
        start(Game.rules().every(100, Health.class), own -> View.everything(own.spawn(new Eyes(1))));
        Entity entity = world.spawn(new Health(1), new Stealth(2));
        tick();
        world.insert(entity, new Health(2));
        world.insert(world.query().with(Eyes.class).single().entity(), new Eyes(2));
        tick();
        world.insert(entity, new Health(3));
        tick();
        world.insert(entity, new Health(4));
        world.trigger(new Hit(entity, 0));
        tick();
        assertThat(client.inserted).containsExactly(new Health(2), new Health(4));
    }

    @Test
    void everyHolderAndOwnerMustAllowIt() {
        record Tied(Entity holder) {}
        record Mail(Entity owner) {}
        start(
                Game.rules().goesWith(Tied.class, Tied::holder).onlyFor(Mail.class, Mail::owner),
                own -> View.everything(own.spawn(new At(0, 0))));
        Entity avatar = world.query().single().entity();
        Entity hidden = world.spawn(new Stealth(1));
        world.spawn(new Health(1), new HeldBy(avatar), new Tied(hidden));
        world.spawn(new Health(2), new OwnedBy(avatar), new Mail(hidden));
        world.spawn(new Health(3), new HeldBy(avatar), new Tied(avatar));
        tick();
        assertThat(client.inserted).containsExactly(new Health(3));
    }

    @Test
    void aParentAndItsChildMayChangePlaces() throws BadMessageException {
        Schema schema = Schema.of(Health.class, Parent.class);
        start(Replication.builder(schema), any -> View.everything(null));
        Entity first = world.spawn(new Health(1));
        Entity second = world.spawn(new Health(2), new Parent(first));
        Mirror mirror = new Mirror(schema);
        try (App tree = App.builder().addPlugin(Hierarchy.plugin()).build()) {
            mirror.apply(tree.world(), lostTick().toBytes());
            world.remove(second, Parent.class);
            world.insert(first, new Parent(second));
            mirror.apply(tree.world(), lostTick().toBytes());
            assertThat(Hierarchy.childrenOf(
                            tree.world(), mirror.localOf(second.bits()).orElseThrow()))
                    .containsExactly(mirror.localOf(first.bits()).orElseThrow());
        }
    }

    @Test
    void aLongRoundTripUnderABudgetKeepsUpWithEventsAndSettles() {
        start(Game.rules(), any -> View.everything(null).withBudget(600));
        world.spawnBatch(300, Health::new);
        Deque<Receipt> onTheWay = new ArrayDeque<>();
        for (int round = 0; round < 600; round++) {
            for (int event = 0; round < 300 && event < 20; event++) {
                world.trigger(new Hit(null, 20 * round + event));
            }
            client.apply(lostTick().toBytes());
            onTheWay.add(client.mirror.receipt());
            if (round >= 100) {
                viewer.acknowledge(onTheWay.remove());
            }
        }
        assertThat(client.hits).isEqualTo(IntStream.range(0, 6_000).boxed().toList());
        assertThat(lostTick().toBytes().length).isLessThan(20);
    }

    @Test
    void closingTheAppClosesItsViewers() {
        Replication lone = Replication.builder(Schema.of(Receipt.class)).build();
        List<Update> sent = new ArrayList<>();
        Viewer watching = lone.connect(7, View.everything(null), sent::add);
        try (App closing = App.builder().addPlugin(lone).build()) {
            closing.update();
            assertThat(watching.isClosed()).isFalse();
        }

        assertThat(sent).hasSize(1);
        assertThat(watching.isClosed()).isTrue();
    }

    @Test
    void aReceiptTravelsAsBytes() {
        Receipt receipt = new Receipt(-1, Long.MAX_VALUE, 3);

        assertThat(Receipt.fromBytes(receipt.toBytes())).isEqualTo(receipt);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Receipt.fromBytes(new byte[19]))
                .withMessageContaining("20 bytes");
    }
}
