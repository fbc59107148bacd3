package dev.heddle.bench.failover;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** A TCP relay on loopback, which stands for the network in front of a node or a database. */
final class Relay implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private volatile Predicate<String> isCut = host -> false;

    Relay(int target) throws IOException {
        threads.execute(() -> {
            while (!server.isClosed()) {
                try {
                    Socket client = server.accept();
                    threads.execute(() -> serve(client, target));
                } catch (IOException closed) {
                    return;
                }
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    /** Drops the connections from these hosts, and any new ones. */
    void cut(Predicate<String> hosts) throws IOException {
        isCut = hosts;
        for (Socket client : clients) {
            if (isCut(client)) {
                client.close();
            }
        }
    }

    private boolean isCut(Socket client) {
        return isCut.test(client.getInetAddress().getHostAddress());
    }

    private void serve(Socket client, int target) {
        clients.add(client);
        try (client;
                Socket far = new Socket(InetAddress.getLoopbackAddress(), target)) {
            if (!isCut(client)) {
                threads.execute(() -> copy(far, client));
                copy(client, far);
            }
        } catch (IOException refused) {
            // The client sees its connection close, as it would without a relay.
        } finally {
            clients.remove(client);
        }
    }

    private static void copy(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException cut) {
            // Both ends are closed now.
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        cut(host -> true);
        threads.shutdown();
    }
}
