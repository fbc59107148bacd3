package dev.heddle.internal.command;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.ChangeRun;
import dev.heddle.internal.types.ComponentCheck.Signature;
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
 *
 * <p>A loop mostly records one kind of command with the same types again and again. Each is then marked as a
 * <em>repeat</em> of the one before, and the whole run can be applied together. If the values cannot differ, because
 * they are types to remove or a tag, the repeats share those of the first.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals never leave this buffer.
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

    // A command's head has, from the lowest bit: its operation, this flag, its number of values, and where they start.
    private static final int REPEAT = 0x80;
    private static final int COUNT_SHIFT = 8;

    private static final int NO_RUN = -1;
    private static final int SHARED = -1;
    /** Shorter runs are not worth the setup of applying them together. */
    private static final int SHORTEST_RUN = 8;

    private long[] heads = {};
    private long[] ids = {};
    private Object[] values = {};
    private int size;
    private int valueCount;
    private int sealed;

    /** The operation that the next command must have to be a repeat. A run never goes on past a seal. */
    private int runOp = NO_RUN;

    private @Nullable Signature runSignature;
    private boolean runSharesValues;

    private final ArrayList<Segment> segments = new ArrayList<>();
    private int issuedSegments;
    private int liveSegments;

    void add(Op op, Object... arguments) {
        runOp = NO_RUN;
        fill(append(op.ordinal(), 0, arguments.length), arguments);
    }

    void addDespawn(long id) {
        int op = Op.DESPAWN.ordinal();
        appendHead((long) valueCount << Integer.SIZE | (runOp == op ? op | REPEAT : op), id);
        runOp = op;
    }

    void addAll(Op op, long id, Signature signature, Object[] many) {
        int at = appendToRun(op, id, signature, many.length);
        if (at != SHARED) {
            fill(at, many);
        }
    }

    /** Like {@link #addAll}, so that the caller's array need not be allocated. */
    void addOne(Op op, long id, Signature signature, Object value) {
        int at = appendToRun(op, id, signature, 1);
        if (at != SHARED) {
            values[at] = value;
        }
    }

    private void fill(int at, Object[] many) {
        for (int index = 0; index < many.length; index++) {
            values[at + index] = many[index];
        }
    }

    /** Returns where the command's values go, or {@link #SHARED}. */
    private int appendToRun(Op op, long id, Signature signature, int count) {
        if (signature != runSignature || runOp != op.ordinal()) {
            return startRun(op, id, signature, count);
        }
        if (!runSharesValues) {
            return append(op.ordinal() | REPEAT, id, count);
        }
        appendHead(heads[size - 1] | REPEAT, id);
        return SHARED;
    }

    private int startRun(Op op, long id, Signature signature, int count) {
        int at = append(op.ordinal(), id, count);
        // Tested first, since storing a reference costs a barrier.
        if (signature != runSignature) {
            runSignature = signature;
        }
        runOp = op.ordinal();
        runSharesValues = op == Op.REMOVE || signature.isOnlyTags;
        return at;
    }

    private int append(int code, long id, int count) {
        int at = valueCount;
        if (at + count > values.length) {
            values = Arrays.copyOf(values, Capacity.atLeast(at + count));
        }
        appendHead((long) at << Integer.SIZE | (long) count << COUNT_SHIFT | code, id);
        valueCount = at + count;
        return at;
    }

    private void appendHead(long head, long id) {
        int at = size;
        if (at == heads.length) {
            grow();
        }
        heads[at] = head;
        ids[at] = id;
        size = at + 1;
    }

    private void grow() {
        int capacity = Capacity.atLeast(size + 1);
        ids = Arrays.copyOf(ids, capacity);
        heads = Arrays.copyOf(heads, capacity);
    }

    private Op opOf(int command) {
        return OPS[(int) heads[command] & REPEAT - 1];
    }

    private int firstValueOf(int command) {
        return (int) (heads[command] >>> Integer.SIZE);
    }

    private int valueCountOf(int command) {
        return (int) heads[command] >>> COUNT_SHIFT;
    }

    /** The number of commands, for {@link #cancelFrom}. */
    public int size() {
        return size;
    }

    /** Cancels the latest commands. They keep their places, since some may be in segments already. */
    public void cancelFrom(int first) {
        runOp = NO_RUN;
        for (int command = first; command < size; command++) {
            Op cancelled = holdsReservedId(command) ? Op.RELEASE_ID : Op.NOTHING;
            heads[command] = (long) firstValueOf(command) << Integer.SIZE | cancelled.ordinal();
        }
    }

    private boolean holdsReservedId(int command) {
        return opOf(command) == Op.SPAWN_RESERVED || opOf(command) == Op.RELEASE_ID;
    }

    /** Passes each command's target, as an {@code Entity}, and each of its values through a function. */
    public void replaceEntities(UnaryOperator<Object> replacement) {
        for (int command = 0; command < size; command++) {
            ids[command] = ((Entity) replacement.apply(Entity.fromBits(ids[command]))).bits();
        }
        for (int index = 0; index < valueCount; index++) {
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
        runOp = NO_RUN;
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
        values = Arrays.copyOf(values, valueCount);
        heads = Arrays.copyOf(heads, size);
        ids = Arrays.copyOf(ids, size);
        segments.subList(issuedSegments, segments.size()).clear();
        segments.trimToSize();
    }

    /** Cuts at the start of a segment, where no command shares the values of an earlier one. */
    private void truncate(int newSize) {
        int keptValues = newSize < size ? firstValueOf(newSize) : valueCount;
        Arrays.fill(values, keptValues, valueCount, null);
        valueCount = keptValues;
        size = newSize;
        sealed = newSize;
        runOp = NO_RUN;
    }

    /** Replays a segment's next command, or several together if they are a run and the sink can take that. */
    void replayNext(Segment segment, CommandSink sink) {
        int first = segment.next;
        if (first >= segment.singlyUntil && first + 1 < segment.end && (heads[first + 1] & REPEAT) != 0) {
            replayRun(segment, sink);
        } else {
            replay(segment.next++, sink);
        }
    }

    private void replayRun(Segment segment, CommandSink sink) {
        int first = segment.next;
        int end = first + 1;
        for (int most = Math.min(segment.end, first + ChangeRun.LONGEST); end < most && (heads[end] & REPEAT) != 0; ) {
            end++;
        }
        ChangeRun.Kind kind = switch (opOf(first)) {
            case SPAWN -> ChangeRun.Kind.SPAWN;
            case DESPAWN -> ChangeRun.Kind.DESPAWN;
            case INSERT -> ChangeRun.Kind.INSERT;
            case REMOVE -> ChangeRun.Kind.REMOVE;
            default -> null;
        };
        int applied = 0;
        if (kind != null && end - first >= SHORTEST_RUN) {
            int from = firstValueOf(first);
            int stride = firstValueOf(first + 1) - from;
            // Consumed first, as a single command is, so that an error does not bring them back.
            segment.next = end;
            applied = sink.applyTogether(
                    new ChangeRun(kind, ids, first, end - first, values, from, valueCountOf(first), stride));
        }
        segment.next = first + applied;
        segment.singlyUntil = end;
    }

    @SuppressWarnings("unchecked") // Recorder.run put the action there.
    private void replay(int command, CommandSink sink) {
        int from = firstValueOf(command);
        int count = valueCountOf(command);
        switch (opOf(command)) {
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
