package dev.heddle.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import dev.heddle.replication.Game.At;
import dev.heddle.replication.Game.Banner;
import dev.heddle.replication.Game.Eyes;
import dev.heddle.replication.Game.Gold;
import dev.heddle.replication.Game.Health;
import dev.heddle.replication.Game.HeldBy;
import dev.heddle.replication.Game.Hit;
import dev.heddle.replication.Game.OwnedBy;
import dev.heddle.replication.Game.Party;
import dev.heddle.replication.Game.Stealth;
import dev.heddle.snapshot.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random worlds, whose clients are compared with an {@link Oracle}: those on a perfect link in every tick, and the
 * others once the world is still.
 */
class ConvergenceTest {
    private record Packet(long arrival, Runnable delivery) {}

    private static final class Player {
        final Game.Client client = new Game.Client(Game.SCHEMA);
        final Oracle oracle = new Oracle();
        final List<Integer> expectedHits = new ArrayList<>();
        boolean isLossy;
        int budget = 1 << 20;
        int session = -1;
        Viewer viewer;
        Update update;
    }

    private final List<Entity> ever = new ArrayList<>();
    private final List<Player> players = new ArrayList<>();
    private final List<Packet> onTheWay = new ArrayList<>();
    private final List<Hit> hits = new ArrayList<>();
    private final Replication replication =
            Game.rules().priority(3, Health.class).build();
    private final CRC32C allBytes = new CRC32C();
    private Random random;
    private World world;
    private int tick;
    private int hitCount;

    @ParameterizedTest
    @MethodSource("seeds")
    void everyClientEndsWithItsViewAndEachEventOnceAtAnyThreadCount(int seed) {
        assertThat(new ConvergenceTest().play(seed, 1)).isEqualTo(new ConvergenceTest().play(seed, 3));
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("replication.seeds", 12));
    }

    private long play(int seed, int threads) {
        random = new Random(seed);
        try (App app = App.builder()
                .threads(threads)
                .alwaysParallel()
                .addSparse(Stealth.class)
                .addPlugin(replication)
                .build()) {
            world = app.world();
            IntStream.range(0, 50).forEach(number -> spawn());
            for (int number = 0; number < 6; number++) {
                Player player = new Player();
                player.isLossy = number % 2 == 1;
                player.budget = number >= 3 && player.isLossy ? 120 : player.budget;
                players.add(player);
                connect(player);
            }
            app.start();
            Snapshot saved = Snapshot.take(app);
            while (tick < 120) {
                if (random.nextInt(40) == 0) {
                    saved.restoreInto(app);
                } else if (random.nextInt(20) == 0) {
                    saved = Snapshot.take(app);
                }
                for (int changes = random.nextInt(12); changes > 0; changes--) {
                    change();
                }
                runTick(app, seed % 4 == 3 ? 90 : 4);
            }
            for (int quiet = 0;
                    quiet < 5;
                    quiet = players.stream()
                                    .allMatch(player -> player.update.changes().isEmpty()
                                            && player.update.events().isEmpty())
                            ? quiet + 1
                            : 0) {
                assertThat(tick).as("it settles").isLessThan(3_000);
                runTick(app, 4);
            }
            players.forEach(this::assertIsUpToDate);
        } finally {
            players.forEach(player -> player.client.close());
        }
        return allBytes.getValue();
    }

    private void connect(Player player) {
        if (player.viewer != null) {
            player.viewer.close();
        }
        player.oracle.seen = Set.of();
        chooseView(player.oracle);
        player.viewer = replication.connect(
                ++player.session, player.oracle.asView().withBudget(player.budget), update -> player.update = update);
        player.expectedHits.clear();
    }

    private void chooseView(Oracle oracle) {
        oracle.avatar = any();
        oracle.radius = random.nextInt(5) == 0 ? Double.POSITIVE_INFINITY : 5.5 + random.nextInt(15);
        oracle.margin = 4 * random.nextInt(2);
    }

    /** Mostly a live one. */
    private Entity any() {
        List<Entity> among = random.nextInt(15) == 0 || world.entityCount() == 0 ? ever : Inspect.entities(world);
        return among.get(random.nextInt(among.size()));
    }

    private void spawn() {
        ever.add(world.spawn(
                random.nextInt(6) > 0 ? new At(random.nextInt(Game.SIDE), random.nextInt(Game.SIDE)) : new Gold(1)));
        for (int more = random.nextInt(3); more > 0; more--) {
            world.insert(ever.get(ever.size() - 1), component());
        }
    }

    private Object component() {
        return switch (random.nextInt(14)) {
            case 0, 1 -> new HeldBy(random.nextInt(10) == 0 ? null : any());
            case 2 -> new OwnedBy(players.isEmpty() ? null : players.get(random.nextInt(players.size())).oracle.avatar);
            case 3, 4 -> new Party(random.nextInt(2));
            case 5 -> new Stealth(random.nextInt(3));
            case 6 -> new Eyes(random.nextInt(3));
            case 7 -> random.nextBoolean() ? new Banner() : new Disabled();
            case 8 -> new Gold(random.nextLong());
            case 9 -> new At(random.nextInt(Game.SIDE), random.nextInt(Game.SIDE));
            default -> new Health(random.nextInt(4));
        };
    }

    private void change() {
        Player player = players.get(random.nextInt(players.size()));
        Entity entity = random.nextInt(4) == 0 ? player.oracle.avatar : any();
        At at = world.get(entity, At.class);
        int way = random.nextInt(100);
        if (way < 6) {
            spawn();
        } else if (way < 7) {
            connect(player);
        } else if (way < 10) {
            chooseView(player.oracle);
            player.viewer.setView(player.oracle.asView().withBudget(player.budget));
        } else if (way < 25) {
            hits.add(new Hit(way == 10 ? null : entity, hitCount++));
            world.trigger(hits.get(hits.size() - 1));
        } else if (way < 30) {
            world.despawn(entity);
        } else if (way < 45) {
            world.remove(entity, component().getClass());
            world.remove(entity, Disabled.class);
        } else if (way < 70 && at != null) {
            world.insert(entity, new At(at.x() + random.nextInt(-4, 5), at.y() + random.nextInt(-4, 5)));
        } else if (world.isAlive(entity)) {
            world.insert(entity, component());
        }
    }

    private void runTick(App app, int mostDelay) {
        tick++;
        app.advance(Duration.ZERO);
        for (Player player : players) {
            Set<Entity> before = player.oracle.seen;
            player.oracle.update(world);
            hits.stream()
                    .filter(hit -> hit.target() == null
                            || player.oracle.seen.contains(hit.target())
                            || (before.contains(hit.target())
                                    && (!world.isAlive(hit.target())
                                            || Inspect.componentsOf(world, hit.target())
                                                    .isEmpty())))
                    .forEach(hit -> player.expectedHits.add(hit.number()));
            for (Change change : player.update.changes()) {
                assertThat(player.oracle.view.getOrDefault(change.entity(), Set.of()))
                        .as("what may be seen in tick %d", tick)
                        .containsAll(Stream.concat(change.added().stream(), change.changed().stream())
                                .map(Value::get)
                                .toList());
            }
            byte[] message = player.update.toBytes();
            allBytes.update(message);
            assertThat(message.length).isLessThanOrEqualTo(player.update.mostBytes);
            send(player, mostDelay, () -> {
                int session = player.client.mirror.receipt().session();
                List<Integer> earlierHits = List.copyOf(player.client.hits);
                player.client.apply(message);
                if (player.client.mirror.receipt().session() != session) {
                    player.client.hits.subList(0, earlierHits.size()).clear();
                }
                Receipt receipt = player.client.mirror.receipt();
                send(player, mostDelay, () -> player.viewer.acknowledge(receipt));
            });
            if (!player.isLossy) {
                assertIsUpToDate(player);
            }
        }
        hits.clear();
        List<Packet> due =
                onTheWay.stream().filter(packet -> packet.arrival <= tick).toList();
        onTheWay.removeIf(packet -> packet.arrival <= tick);
        due.forEach(packet -> packet.delivery.run());
    }

    private void send(Player player, int mostDelay, Runnable delivery) {
        if (!player.isLossy) {
            delivery.run();
            return;
        }
        for (int copies = random.nextInt(3); copies > 0; copies--) {
            onTheWay.add(new Packet(tick + random.nextInt(mostDelay), delivery));
        }
    }

    private void assertIsUpToDate(Player player) {
        assertThat(player.client.state(ever))
                .as("tick %d, client %d", tick, players.indexOf(player))
                .isEqualTo(player.oracle.view);
        assertThat(player.client.hits)
                .as("tick %d, client %d", tick, players.indexOf(player))
                .isEqualTo(player.expectedHits);
    }
}
