package dev.heddle.internal.command;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.storage.Capacity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Commands in flat arrays, which are reused so that recording allocates nothing once they have grown.
 *
 * <p>One thread appends. The driver reads and releases only while that thread is between pieces of work, and the
 * scheduler's own ordering hands the buffer back and forth.
 */
public final class CommandBuffer {
    enum Op {
        SPAWN,
        SPAWN_RESERVED,
        DESPAWN,
        INSERT,
        REMOVE,
        INSERT_RESOURCE,
        REMOVE_RESOURCE,
        TRIGGER,
        RUN,
        CLOSE_APP,

        /** What a cancelled command becomes. */
        NOTHING,

        /** What a cancelled spawn with a reserved id becomes. */
        RELEASE_ID
    }

    private static final Op[] OPS = Op.values();

    private byte[] ops = {};
    private long[] ids = {};

    /** Command {@code i} has the values from {@code starts[i]} up to {@code starts[i + 1]}. */
    private int[] starts = {0};

    private Object[] values = {};
    private int size;
    private int sealed;
    private final ArrayList<Segment> segments = new ArrayList<>();
    private int issuedSegments;
    private int liveSegments;

    void add(Op op, long id) {
        append(op, id, 0);
    }

    void add(Op op, Object value) {
        int at = append(op, 0, 1);
        values[at] = value;
    }

    void add(Op op, Class<?> type, Object value) {
        int at = append(op, 0, 2);
        values[at] = type;
        values[at + 1] = value;
    }

    void addAll(Op op, long id, Object[] many) {
        int at = append(op, id, many.length);
        for (int index = 0; index < many.length; index++) {
            values[at + index] = many[index];
        }
    }

    private int append(Op op, long id, int valueCount) {
        int at = starts[size];
        if (size == ops.length || at + valueCount > values.length) {
            grow(at + valueCount);
        }
        @SuppressWarnings("EnumOrdinal") // Never stored beyond this buffer.
        byte code = (byte) op.ordinal();
        ops[size] = code;
        ids[size] = id;
        starts[++size] = at + valueCount;
        return at;
    }

    private void grow(int valueCount) {
        if (size == ops.length) {
            int capacity = Capacity.atLeast(size + 1);
            ids = Arrays.copyOf(ids, capacity);
            starts = Arrays.copyOf(starts, capacity + 1);
            ops = Arrays.copyOf(ops, capacity);
        }
        if (valueCount > values.length) {
            values = Arrays.copyOf(values, Capacity.atLeast(valueCount));
        }
    }

    /** The number of commands, for {@link #cancelFrom}. */
    public int size() {
        return size;
    }

    /** Cancels the latest commands. They keep their places, since some may be in segments already. */
    @SuppressWarnings("EnumOrdinal") // Never stored beyond this buffer.
    public void cancelFrom(int first) {
        for (int command = first; command < size; command++) {
            ops[command] = (byte) (holdsReservedId(command) ? Op.RELEASE_ID : Op.NOTHING).ordinal();
        }
    }

    private boolean holdsReservedId(int command) {
        return OPS[ops[command]] == Op.SPAWN_RESERVED || OPS[ops[command]] == Op.RELEASE_ID;
    }

    /** Passes each command's target, as an {@code Entity}, and each of its values through a function. */
    public void replaceEntities(UnaryOperator<Object> replacement) {
        for (int command = 0; command < size; command++) {
            ids[command] = ((Entity) replacement.apply(Entity.fromBits(ids[command]))).bits();
        }
        for (int index = 0; index < starts[size]; index++) {
            values[index] = replacement.apply(values[index]);
        }
    }

    public boolean hasUnsealed() {
        return sealed != size;
    }

    /** Closes the stretch that was recorded since the last call, or returns null if it is empty. */
    @Nullable
    Segment seal(Origin origin, long run, int sequence) {
        if (!hasUnsealed()) {
            return null;
        }
        if (issuedSegments == segments.size()) {
            segments.add(new Segment(this));
        }
        Segment segment = segments.get(issuedSegments++);
        segment.describe(origin, run, sequence, sealed, size);
        sealed = size;
        liveSegments++;
        return segment;
    }

    /** Takes back a segment that was replayed or dropped. Nothing unsealed may follow it. */
    void release(Segment segment) {
        if (--liveSegments == 0) {
            truncate(0);
            issuedSegments = 0;
        } else if (segment.end == size) {
            truncate(segment.start);
            issuedSegments -= segments.get(issuedSegments - 1) == segment ? 1 : 0;
        }
    }

    /** Forgets every command, also those of a run that an error kept from handing them over. */
    void clear() {
        truncate(0);
        issuedSegments = 0;
        liveSegments = 0;
    }

    /** Frees the room that no command is using. */
    void trim() {
        values = Arrays.copyOf(values, starts[size]);
        ops = Arrays.copyOf(ops, size);
        ids = Arrays.copyOf(ids, size);
        starts = Arrays.copyOf(starts, size + 1);
        segments.subList(issuedSegments, segments.size()).clear();
        segments.trimToSize();
    }

    private void truncate(int newSize) {
        Arrays.fill(values, starts[newSize], starts[size], null);
        size = newSize;
        sealed = newSize;
    }

    @SuppressWarnings("unchecked") // Recorder.run put the action there.
    void replay(int command, CommandSink sink) {
        int from = starts[command];
        int count = starts[command + 1] - from;
        switch (OPS[ops[command]]) {
            case SPAWN -> sink.spawn(values, from, count);
            case SPAWN_RESERVED -> sink.spawnReserved(ids[command], values, from, count);
            case DESPAWN -> sink.despawn(ids[command]);
            case INSERT -> sink.insert(ids[command], values, from, count);
            case REMOVE -> sink.remove(ids[command], values, from, count);
            case INSERT_RESOURCE -> sink.insertResource((Class<?>) values[from], values[from + 1]);
            case REMOVE_RESOURCE -> sink.removeResource((Class<?>) values[from]);
            case TRIGGER -> sink.trigger(values[from]);
            case RUN -> sink.run((Consumer<World>) values[from]);
            case CLOSE_APP -> sink.closeApp();
            case NOTHING -> {}
            case RELEASE_ID -> sink.abandon(ids[command]);
        }
    }

    /** Shows every command to a sink, and keeps them all. */
    public void showTo(CommandSink sink) {
        for (int command = 0; command < size; command++) {
            replay(command, sink);
        }
    }

    void drop(int command, CommandSink sink) {
        if (holdsReservedId(command)) {
            sink.abandon(ids[command]);
        }
    }
}
