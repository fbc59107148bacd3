package dev.heddle.bench.replicate;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.bench.cli.Counts;
import dev.heddle.bench.cli.Words;
import dev.heddle.replication.Replication;
import dev.heddle.space.Space;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.random.RandomGenerator;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Replicates a changing world over a lossy link, and checks every client at the end. */
@Command(
        name = "replicate",
        description =
                "Replicates a changing world to clients over a simulated link that loses, doubles and reorders packets.",
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Every client ends equal to its view of the server.",
            "1:Some client does not.",
            "2:An option is wrong."
        })
public final class ReplicateCommand implements Callable<Integer> {
    private static final int MOST_CLIENTS = 5_000;
    private static final int ENTITIES_PER_CLIENT = 100;
    private static final int MOST_QUIET_TICKS = 2_000;

    @Option(
            names = "--clients",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "Up to 5,000. The world has 100 entities for each, and at least 5,000. Default: 100.")
    int clientCount = 100;

    @Option(
            names = "--ticks",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "How long the world changes. Default: 300.")
    int ticks = 300;

    @Option(
            names = "--loss",
            paramLabel = "SHARE",
            description = "The share of packets that are lost, each way, from 0 to 1. Default: 0.2.")
    double loss = 0.2;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Override
    public Integer call() {
        if (!(loss >= 0 && loss <= 1)) {
            throw new ParameterException(
                    spec.commandLine(), "--loss is " + loss + "; give a share from 0 to 1, such as 0.2.");
        }
        if (clientCount > MOST_CLIENTS) {
            throw new ParameterException(
                    spec.commandLine(), "--clients is " + clientCount + "; give at most " + MOST_CLIENTS + ".");
        }
        Zone zone = Zone.seeing(200, Math.max(5_000, ENTITIES_PER_CLIENT * clientCount));
        Replication replication =
                Replication.builder(Zone.COMPONENTS).space(zone.space()).build();
        List<RemoteClient> clients = new ArrayList<>();
        try (App server = App.builder().addPlugin(zone).addPlugin(replication).build()) {
            zone.populate(server.world(), clientCount)
                    .forEach(avatar -> clients.add(new RemoteClient(replication, avatar)));
            LossyLink link = new LossyLink(loss, new SplittableRandom(1));
            play(server, zone, clients, link);
            return settle(server, zone, clients, link);
        } finally {
            clients.forEach(RemoteClient::close);
        }
    }

    private void play(App server, Zone zone, List<RemoteClient> clients, LossyLink link) {
        World world = server.world();
        List<Entity> mortals = new ArrayList<>(zone.populate(world, zone.entities() - clientCount));
        RandomGenerator random = world.random("fates");
        Histogram nanos = new Histogram(3);
        long bytes = 0;
        for (int tick = 0; tick < ticks; tick++) {
            for (int fate = 0; fate < zone.entities() / 1_000; fate++) {
                world.despawn(mortals.set(
                        random.nextInt(mortals.size()), zone.populate(world, 1).get(0)));
                world.insert(
                        mortals.get(random.nextInt(mortals.size())), new Zone.Health(random.nextInt(1_000), 1_000));
                world.remove(mortals.get(random.nextInt(mortals.size())), Zone.Health.class);
            }
            long start = System.nanoTime();
            server.advance(Duration.ZERO);
            nanos.recordValue(System.nanoTime() - start);
            bytes += send(clients, link);
        }
        spec.commandLine()
                .getOut()
                .printf(
                        Locale.ROOT,
                        "%s, %,d entities, %s, %.0f%% loss%nbytes per tick: %,d in all, %,d for each client%nserver's time per tick: median %.2f ms, p99 %.2f ms%n",
                        Words.count(clientCount, "client"),
                        zone.entities(),
                        Words.count(ticks, "tick"),
                        100 * loss,
                        bytes / ticks,
                        bytes / ticks / clientCount,
                        nanos.getValueAtPercentile(50) / 1e6,
                        nanos.getValueAtPercentile(99) / 1e6);
    }

    private static long send(List<RemoteClient> clients, LossyLink link) {
        long bytes = clients.stream().mapToLong(client -> client.send(link)).sum();
        link.passATick();
        return bytes;
    }

    /** The world stands still, and the link stays as bad as it was. */
    private int settle(App server, Zone zone, List<RemoteClient> clients, LossyLink link) {
        server.world().setEnabled("wander", false);
        int quiet = 0;
        do {
            server.advance(Duration.ZERO);
            send(clients, link);
        } while (++quiet < MOST_QUIET_TICKS && !clients.stream().allMatch(client -> client.isSettled));
        Space<Zone.Position> space = zone.space();
        long equal = clients.stream()
                .filter(client -> client.equalsItsView(server.world(), space))
                .count();
        spec.commandLine()
                .getOut()
                .printf(
                        Locale.ROOT,
                        "%d of %d clients equal their view of the server, %s after it stood still%n",
                        equal,
                        clientCount,
                        Words.count(quiet, "tick"));
        return equal == clientCount ? 0 : 1;
    }
}
