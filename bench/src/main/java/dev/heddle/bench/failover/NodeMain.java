package dev.heddle.bench.failover;

import static java.util.Objects.requireNonNull;

import dev.heddle.cluster.Node;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The program of one node. It sends numbered inputs to every world, prints what it hears, and takes orders on its
 * standard input. It dies when that closes, so it cannot outlive its parent.
 */
final class NodeMain {
    /** The variable that holds the database's URL, whose password a command line would show to everyone. */
    static final String DATABASE = "HEDDLE_DATABASE";

    private static final long MILLIS_BETWEEN_INPUTS = 1_000;

    private final Node node;
    private final int sender;
    private final int worlds;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private long sent;

    private NodeMain(Node node, int sender, int worlds) {
        this.node = node;
        this.sender = sender;
        this.worlds = worlds;
    }

    /**
     * Takes a number that no other node has had, the number of worlds, its address, the seeds, the seconds between
     * checkpoints or 0, and Pekko's settings.
     */
    public static void main(String[] args) throws IOException, InterruptedException {
        int worlds = Integer.parseInt(args[1]);
        Node.Builder builder = Book.node(worlds)
                .database(requireNonNull(System.getenv(DATABASE)))
                .listenOn(args[2])
                .pekkoSettings(args[5]);
        if (!args[3].equals("none")) {
            builder.seeds(List.of(args[3].split(",")));
        }
        if (!args[4].equals("0")) {
            builder.checkpointEvery(Duration.ofSeconds(Long.parseLong(args[4])));
        }
        Node node = builder.start();
        var unused = node.whenStopped().thenRun(() -> Runtime.getRuntime().halt(0));
        new NodeMain(node, Integer.parseInt(args[0]), worlds).serve();
    }

    private void serve() throws IOException {
        System.out.println("up");
        for (int world = 0; world < worlds; world++) {
            int heard = world;
            var unused = node.subscribe(
                    Book.idOf(world),
                    Book.Written.class,
                    written -> System.out.println("published " + heard + " " + written.line() + " " + written.code()),
                    () -> {});
        }
        // After a pause it catches up at once, as a gateway would whose clients have gone on sending.
        var unused = timer.scheduleAtFixedRate(
                this::sendNext, 0, MILLIS_BETWEEN_INPUTS * 1_000 / worlds, TimeUnit.MICROSECONDS);
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            switch (order) {
                case "audit" -> audit();
                case "worlds" ->
                    System.out.println("reply " + node.runningWorlds().size());
                case "close" -> node.close();
                default -> throw new IllegalArgumentException("There is no order " + order + ".");
            }
        }
        Runtime.getRuntime().halt(1);
    }

    private void sendNext() {
        int world = (int) (sent % worlds);
        long number = sent++ / worlds;
        // The last digits count this sender's inputs to this world.
        send(
                world,
                number,
                ((long) sender * Fleet.MOST_WORLDS + world) * 1_000_000 + number,
                System.currentTimeMillis());
    }

    /** Repeats an input under its number until it is acknowledged, as a gateway would. */
    private void send(int world, long number, long code, long firstSent) {
        var unused = node.send(Book.idOf(world), "sender " + sender, number, new Book.Input(code))
                .thenAccept(delivery -> {
                    if (delivery.isAcknowledged()) {
                        System.out.println("acknowledged " + world + " " + code + " " + firstSent);
                    } else {
                        System.out.println("refused " + delivery.status());
                        var unusedRetry =
                                timer.schedule(() -> send(world, number, code, firstSent), 1, TimeUnit.SECONDS);
                    }
                });
    }

    private void audit() {
        try {
            System.out.println("reply "
                    + IntStream.range(0, worlds)
                            .mapToObj(world -> node.ask(Book.idOf(world), new Book.Audit(), Book.Contents.class))
                            .toList()
                            .stream()
                            .map(CompletableFuture::join)
                            .map(contents -> contents.lines() + "/" + contents.tokens())
                            .collect(Collectors.joining(";"))
                            .replace(" ", ""));
        } catch (CompletionException unanswered) {
            System.out.println("reply none");
        }
    }
}
