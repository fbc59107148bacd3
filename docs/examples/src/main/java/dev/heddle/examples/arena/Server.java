package dev.heddle.examples.arena;

import dev.heddle.MessageReader;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.ServerLoop;
import dev.heddle.replication.Replication;
import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Puts the arena, its network and its checkpoints together, and starts and stops them in the right order. */
final class Server implements AutoCloseable {
    final App app;
    private final Network network;
    private final ExecutorService tasks = Executors.newSingleThreadExecutor(task -> new Thread(task, "tasks"));
    private final Channel listener;
    private final Checkpoints checkpoints;
    private CompletableFuture<?> loop = CompletableFuture.completedFuture(null);
    private boolean closed;

    /**
     * Takes the port and resumes from the checkpoint, so that whatever is wrong with either shows before a client
     * comes.
     */
    Server(InetSocketAddress address, Path checkpoint, Limits limits) throws IOException {
        Replication replication = Replication.builder(Protocol.SCHEMA).build();
        network = new Network(limits, replication);
        app = build(limits, replication, network::reply, tasks, Path.of(checkpoint + ".peak"));
        try {
            listener = network.bind(address, app);
            checkpoints = resume(app, checkpoint, limits);
        } catch (IOException | RuntimeException e) {
            network.close();
            app.close();
            throw e;
        }
    }

    static App build(Limits limits, Replication replication, Consumer<Reply> network, Executor tasks, Path peak) {
        App.Builder builder = App.builder();
        Arena.addTo(builder);
        Players.addTo(builder, limits);
        Attendance.addTo(builder, tasks, peak);
        builder.addPlugin(replication).addSystem(Stage.LAST, "publish", system -> {
            MessageReader<Reply> replies = system.readMessages(Reply.class);
            return () -> replies.forEach(network);
        });
        return builder.build();
    }

    private static Checkpoints resume(App app, Path file, Limits limits) throws IOException {
        Checkpoints checkpoints = new Checkpoints(app, file);
        try {
            checkpoints.resume();
            Players.unseatAll(app.world(), limits);
            checkpoints.saveNow();
            return checkpoints;
        } catch (IOException | RuntimeException e) {
            checkpoints.close();
            throw e;
        }
    }

    InetSocketAddress address() {
        return (InetSocketAddress) listener.localAddress();
    }

    /**
     * Starts to tick and to accept clients. The future completes when the loop has ended, and fails if a system has.
     */
    synchronized CompletableFuture<?> start(UnaryOperator<ServerLoop> extras) {
        if (!closed) {
            app.start(); // An app that is closed before it has started would not deliver its inbox.
            loop = extras.apply(ServerLoop.of(app, Arena.TICK)
                            .afterEachFrame(network::publish)
                            .afterEachFrame(checkpoints::afterTick))
                    .start()
                    .whenComplete((ended, failure) -> app.close());
            listener.config().setAutoRead(true);
        }
        return loop;
    }

    /**
     * Any thread may call it. The last checkpoint has all the input that was read, unless the loop failed: then the
     * older stays.
     */
    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (network;
                checkpoints) {
            network.dismissAll();
            app.close();
            if (loop.handle((ended, failure) -> failure == null).join()) {
                checkpoints.saveNow();
            }
        } finally {
            finishTasks();
        }
    }

    private void finishTasks() {
        tasks.shutdown();
        try {
            tasks.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException stopWaiting) {
            Thread.currentThread().interrupt();
        }
    }
}
