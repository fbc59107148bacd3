package dev.heddle.examples.arena;

import dev.heddle.Entity;
import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.replication.Schema;
import dev.heddle.replication.Update;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.nio.ByteBuffer;

/** The bytes on the wire. A frame is a length, then that many bytes: a type and its fields, all big-endian. */
final class Protocol {
    static final byte JOIN = 1;
    static final byte REJOIN = 2;
    static final byte STEER = 3;
    static final byte LEAVE = 4;

    static final byte FOLLOW = 5;
    static final byte WELCOME = 16;
    static final byte GOODBYE = 19;
    static final byte UPDATE = 20;

    static final int TOKEN_BYTES = 2 * Long.BYTES;
    static final int STEER_BYTES = 2 * Float.BYTES;

    private static final int HEADER_BYTES = Integer.BYTES + 1;

    /** What clients get of the world. */
    static final Schema SCHEMA = Schema.of(Position.class);

    private Protocol() {}

    /** Cuts a client's bytes into frames, and refuses a length that no input has before it buffers anything. */
    static LengthFieldBasedFrameDecoder newFrameDecoder() {
        return new LengthFieldBasedFrameDecoder(HEADER_BYTES + TOKEN_BYTES, 0, Integer.BYTES, 0, Integer.BYTES, true);
    }

    /** Reads a frame that has lost its length, or throws {@link CorruptedFrameException}. */
    static Input decode(long connection, ByteBuf frame) {
        require(frame.isReadable(), "The frame is empty.");
        byte type = frame.readByte();
        int size = frame.readableBytes();
        if (type == JOIN && size == 0) {
            return new Input.Join(connection, Token.random());
        } else if (type == REJOIN && size == TOKEN_BYTES) {
            return new Input.Rejoin(connection, new Token(frame.readLong(), frame.readLong()));
        } else if (type == STEER && size == STEER_BYTES) {
            float dx = frame.readFloat();
            float dy = frame.readFloat();
            require(Float.isFinite(dx) && Float.isFinite(dy), "The direction is not finite.");
            return new Input.Steer(connection, dx, dy);
        } else if (type == FOLLOW && size == Long.BYTES) {
            return new Input.Follow(connection, Entity.fromBits(frame.readLong()));
        } else if (type == LEAVE && size == 0) {
            return new Input.Leave(connection);
        }
        throw new CorruptedFrameException("No frame has type " + type + " and " + size + " bytes of fields.");
    }

    static void require(boolean condition, String fault) {
        if (!condition) {
            throw new CorruptedFrameException(fault);
        }
    }

    static byte[] welcome(Entity player, Token token) {
        return frame(WELCOME, Long.BYTES + TOKEN_BYTES)
                .putLong(player.bits())
                .putLong(token.high())
                .putLong(token.low())
                .array();
    }

    static byte[] update(Update update) {
        byte[] message = update.toBytes();
        return frame(UPDATE, message.length).put(message).array();
    }

    static byte[] goodbye(Goodbye reason) {
        return frame(GOODBYE, 1).put((byte) reason.code).array();
    }

    /** A frame with its header written, and room for its fields. */
    static ByteBuffer frame(byte type, int fieldBytes) {
        return ByteBuffer.allocate(HEADER_BYTES + fieldBytes)
                .putInt(1 + fieldBytes)
                .put(type);
    }
}
