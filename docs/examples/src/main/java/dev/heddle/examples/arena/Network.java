package dev.heddle.examples.arena;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.heddle.app.App;
import dev.heddle.replication.Replication;
import dev.heddle.replication.View;
import dev.heddle.replication.Viewer;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * The listening socket and its connections. One Netty thread owns them all, so they need no lock. The loop reaches that
 * thread through {@link #publish}, and that thread reaches the loop through the inbox.
 */
final class Network implements AutoCloseable {
    private final EventLoopGroup thread = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    /** What the loop has for Netty's thread to do, in order. */
    private final Queue<Runnable> unsent = new ConcurrentLinkedQueue<>();

    private final CompletableFuture<Boolean> emptied = new CompletableFuture<>();
    private final Limits limits;
    private final Replication replication;

    /**
     * A connection stays here until the inbox has its last input, so the limit also covers those that wait to retry.
     */
    private final Map<Long, Connection> connections = new HashMap<>();

    private long nextId;
    private boolean closing;

    Network(Limits limits, Replication replication) {
        this.limits = limits;
        this.replication = replication;
    }

    /** Takes the port. Nobody is accepted until the returned channel is set to read. */
    Channel bind(InetSocketAddress address, App app) throws IOException {
        int backlog = limits.backlogBytes();
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.SO_SNDBUF, backlog)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(backlog, backlog))
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel, app);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "Cannot listen on " + describe(address) + " ("
                            + bound.cause().getMessage()
                            + "). Stop what uses that port, or choose another port or address.",
                    bound.cause());
        }
        return bound.channel();
    }

    static String describe(InetSocketAddress address) {
        return address.getHostString() + " port " + address.getPort();
    }

    /** A system of the loop calls it, before that tick's updates. It never blocks. */
    void reply(Reply reply) {
        if (reply instanceof Reply.Admit admit) {
            Viewer viewer = connect(admit);
            unsent.add(() -> welcome(admit, viewer));
        } else if (reply instanceof Reply.Dismiss dismiss) {
            later(dismiss.connection(), connection -> connection.dismiss(dismiss.reason()));
        }
    }

    private void later(long id, Consumer<Connection> action) {
        unsent.add(() -> Optional.ofNullable(connections.get(id)).ifPresent(action));
    }

    /** Follows each tick. It never blocks either. */
    void publish() {
        if (!unsent.isEmpty()) {
            thread.execute(this::deliver);
        }
    }

    /**
     * Says goodbye to every client, and waits until the inbox has all their input. The loop must be running, or the app
     * closed.
     */
    void dismissAll() {
        thread.execute(() -> {
            closing = true;
            List.copyOf(connections.values()).forEach(connection -> connection.dismiss(Goodbye.SHUTDOWN));
            noteIfEmptied();
        });
        emptied.join();
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    }

    private void accept(Channel channel, App app) {
        if (closing || connections.size() >= limits.connections()) {
            byte[] goodbye = Protocol.goodbye(closing ? Goodbye.SHUTDOWN : Goodbye.FULL);
            channel.writeAndFlush(Unpooled.wrappedBuffer(goodbye)).addListener(ChannelFutureListener.CLOSE);
            return;
        }
        long id = nextId++;
        InputQueue inputs = new InputQueue(app.newSender(InputQueue.QUOTA), this::retryLater, () -> {
            connections.remove(id);
            noteIfEmptied();
        });
        Connection connection = new Connection(id, channel, inputs, limits.timeToJoin());
        connections.put(id, connection);
        channel.pipeline().addLast(Protocol.newFrameDecoder(), connection);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A retry is never cancelled.
    private void retryLater(Runnable retry) {
        thread.schedule(retry, Arena.TICK.toNanos() / 2, NANOSECONDS);
    }

    private void noteIfEmptied() {
        if (closing && connections.isEmpty()) {
            emptied.complete(true);
        }
    }

    /** If this thread has fallen behind, several ticks share one flush, which is the dear part. So it catches up. */
    private void deliver() {
        for (int left = unsent.size(); left > 0; left--) {
            unsent.remove().run();
        }
        List.copyOf(connections.values()).forEach(Connection::flush);
    }

    private void welcome(Reply.Admit admit, Viewer viewer) {
        Connection connection = connections.get(admit.connection());
        if (connection != null && connection.isOpen()) {
            connection.admit(Protocol.welcome(admit.player(), admit.token()), viewer);
        } else {
            viewer.close();
        }
    }

    /** Neither the queue nor TCP loses anything, so an update counts as acknowledged at once. */
    private Viewer connect(Reply.Admit admit) {
        AtomicReference<Viewer> viewer = new AtomicReference<>();
        viewer.set(replication.connect(0, View.everything(admit.player()), update -> {
            requireNonNull(viewer.get()).acknowledge(update.receipt());
            if (!update.changes().isEmpty()) {
                byte[] frame = Protocol.update(update);
                later(admit.connection(), connection -> connection.write(frame));
            }
        }));
        return requireNonNull(viewer.get());
    }
}
