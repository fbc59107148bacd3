package dev.heddle.examples.arena;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.app.App;
import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.replication.Mirror;
import dev.heddle.replication.Mirrored;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A plain blocking client, which keeps a mirror of the arena. The tests and the load command use it. */
final class Client implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 60_000;
    private static final int LONGEST_FRAME = 1 << 20;

    record Welcome(long player, Token token) {}

    /** The server said goodbye. */
    static final class DismissedException extends IOException {
        private static final long serialVersionUID = 1;

        final int code;

        private DismissedException(int code) {
            super("The server closed the connection, with reason " + code + ".");
            this.code = code;
        }
    }

    /** The players' positions by their ids, as of the last frame that was read. */
    final Map<Long, Position> mirror = new HashMap<>();

    private final App copy = App.builder().threads(1).inboxCapacity(1).build();
    private final Mirror replica = new Mirror(Protocol.SCHEMA);
    private final Socket socket;
    private final DataInputStream in;

    /** Connects a socket, and closes it in the end. */
    Client(Socket socket, InetSocketAddress server) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        socket.connect(server, TIMEOUT_MILLIS);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    Welcome join() throws IOException {
        askToJoin();
        return readWelcome();
    }

    void askToJoin() throws IOException {
        send(Protocol.frame(Protocol.JOIN, 0).array());
    }

    Welcome rejoin(Token token) throws IOException {
        send(Protocol.frame(Protocol.REJOIN, Protocol.TOKEN_BYTES)
                .putLong(token.high())
                .putLong(token.low())
                .array());
        return readWelcome();
    }

    void steer(float dx, float dy) throws IOException {
        send(Protocol.frame(Protocol.STEER, Protocol.STEER_BYTES)
                .putFloat(dx)
                .putFloat(dy)
                .array());
    }

    void follow(long leader) throws IOException {
        send(Protocol.frame(Protocol.FOLLOW, Long.BYTES).putLong(leader).array());
    }

    void leave() throws IOException {
        send(Protocol.frame(Protocol.LEAVE, 0).array());
    }

    void send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Reads the answer to a join, and the whole state that follows it. */
    Welcome readWelcome() throws IOException {
        ByteBuffer fields = read(Protocol.WELCOME);
        Welcome welcome = new Welcome(fields.getLong(), new Token(fields.getLong(), fields.getLong()));
        apply(read(Protocol.UPDATE));
        return welcome;
    }

    /** Waits for the next tick that changes something, and returns the positions that are new. */
    Map<Long, Position> readChanges() throws IOException {
        return apply(read(Protocol.UPDATE));
    }

    /** The fields of the next frame, which must be of this type. */
    ByteBuffer read(byte expected) throws IOException {
        int length = in.readInt();
        if (length < 1 || length > LONGEST_FRAME) {
            throw new IOException("A frame claims " + length + " bytes. Is this an arena server?");
        }
        byte[] frame = new byte[length];
        in.readFully(frame);
        ByteBuffer fields = ByteBuffer.wrap(frame);
        byte type = fields.get();
        if (type == Protocol.GOODBYE) {
            throw new DismissedException(fields.get());
        } else if (type != expected) {
            throw new IOException("A frame has type " + type + " instead of " + expected + ".");
        }
        return fields;
    }

    private Map<Long, Position> apply(ByteBuffer fields) throws IOException {
        byte[] message = new byte[fields.remaining()];
        fields.get(message);
        replica.apply(copy.world(), message);
        Set<Map.Entry<Long, Position>> before = Map.copyOf(mirror).entrySet();
        mirror.clear();
        Query players = copy.world().query();
        Read<Mirrored> id = players.read(Mirrored.class);
        Read<Position> position = players.read(Position.class);
        players.forEach(row -> mirror.put(id.get(row).serverId(), position.get(row)));
        Map<Long, Position> news = new HashMap<>(mirror);
        news.entrySet().removeAll(before);
        return news;
    }

    @Override
    public void close() throws IOException {
        copy.close();
        socket.close();
    }
}
