package dev.heddle.inspector;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A web server whose page shows a running app: its entities, its schedule and where its time goes. It reads the world
 * between frames, a little at a time, so it sees nothing of an app that runs no frames, unless that has failed. Any
 * thread may use it. It keeps the JVM alive until it is closed.
 */
public final class Inspector implements AutoCloseable {
    private final Api api;
    private final WebServer server;

    private Inspector(Builder settings) throws IOException {
        api = new Api(settings.app, settings.allowsEditing, settings.copy);
        server = new WebServer(settings.address, api);
    }

    /** Starts one that can only read, on a free port of the loopback address. */
    public static Inspector start(App app) throws IOException {
        return builder(app).start();
    }

    /** A builder, for an inspector that can do more. */
    public static Builder builder(App app) {
        return new Builder(requireNonNull(app, "The app is null."));
    }

    /** The address to open. It holds a random token, so whoever has it can use the inspector. */
    public URI address() {
        return server.address();
    }

    /** Stops the server, and lets a paused app go on. */
    @Override
    public void close() {
        server.close();
        api.close();
    }

    /** Describes an inspector. It is not thread-safe. */
    public static final class Builder {
        private final App app;
        private InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        private boolean allowsEditing;
        private @Nullable Plugin copy;

        private Builder(App app) {
            this.app = app;
        }

        /**
         * Listens on this host and port, as in {@code localhost:8080}. Port 0 takes a free one. Nothing is encrypted,
         * not even the token, so prefer an SSH tunnel to any other host than that.
         *
         * @throws IllegalArgumentException if it is no address, or its host is unknown
         */
        public Builder listenOn(String hostAndPort) {
            Matcher parts = Pattern.compile("(.+):(\\d{1,5})").matcher(hostAndPort.strip());
            InetSocketAddress parsed =
                    parts.matches() ? new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2))) : null;
            if (parsed == null || parsed.isUnresolved()) {
                throw new IllegalArgumentException("'" + hostAndPort
                        + "' is no address of this machine. Give a host and a port, as in localhost:8080.");
            }
            address = parsed;
            return this;
        }

        /** Lets the page pause and step the app, edit fields, despawn entities and switch systems off. */
        public Builder allowEditing() {
            allowsEditing = true;
            return this;
        }

        /**
         * Lets the page go back a few seconds. While a page is open the app is then being recorded, so it cannot start
         * a recording of its own.
         *
         * @param copy builds an app with the same systems, on which the past is replayed. They must share nothing
         *     mutable with the running app's.
         */
        public Builder timeTravel(Plugin copy) {
            this.copy = requireNonNull(copy, "The plugin is null.");
            return this;
        }

        /**
         * Starts the server.
         *
         * @throws IOException if the port is in use
         */
        public Inspector start() throws IOException {
            return new Inspector(this);
        }
    }
}
