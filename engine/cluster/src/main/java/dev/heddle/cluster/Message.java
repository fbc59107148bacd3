package dev.heddle.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What nodes send each other. Any message may be lost or arrive twice, so senders repeat themselves until they are
 * answered. The names of these records and their fields are on the wire, and two releases must understand each other.
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares the bytes.
sealed interface Message {
    /** What sharding routes to a world. */
    sealed interface ToWorld extends Message {
        String world();
    }

    enum Kind {
        EVENT,
        GROUP,
        QUESTION
    }

    /**
     * A link numbers its requests, and the world takes none out of turn, so a lost one is not overtaken.
     *
     * @param oldestOpen the position of the first request that the link still waits for
     */
    record Request(String world, InputId id, String link, long position, long oldestOpen, Kind kind, byte[] value)
            implements ToWorld {}

    /** Settles a request. The rejection says why it had no effect, and is null if it had. */
    record Reply(String world, InputId id, @Nullable String rejection, byte[] answer) implements Message {}

    /** Says that a world cannot commit at present. It settles no request. */
    record Trouble(String world, String reason) implements Message {}

    /** Names the first publication that the subscriber lacks, or 0 if it wants only new ones. */
    record Subscribe(String world, long next) implements ToWorld {}

    /** Says where the publications go on, which is later than was asked if the world no longer has them. */
    record Subscribed(long first) implements Message {}

    /** A value, with the names of its class and of all its supertypes. */
    record Published(long number, List<String> types, byte[] value) implements Message {}

    record Wake(String world) implements ToWorld {}

    /**
     * One row of a world's journal. The journal is an input log cut into pieces, and a checkpoint is the piece that
     * starts a new log with a snapshot.
     *
     * @param owner which start of the world wrote it
     * @param hasFrames whether the piece holds more than a snapshot
     * @param marks all that the world has in a checkpoint, and otherwise the new ones
     * @param recent a checkpoint's latest publications, which no replay will make again
     */
    record Entry(
            Role role,
            String release,
            String owner,
            boolean hasFrames,
            List<Marks.Span> marks,
            List<Published> recent,
            byte[] log)
            implements Message {
        enum Role {
            CHECKPOINT,
            ASLEEP,
            FRAMES
        }

        boolean startsLog() {
            return role != Role.FRAMES;
        }
    }
}
