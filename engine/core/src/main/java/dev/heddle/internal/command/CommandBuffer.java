package dev.heddle.internal.command;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.ChangeList;
import dev.heddle.internal.storage.Padded;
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
 * <p>A loop mostly records each kind of command with the same types again and again. Each is then marked as a
 * <em>repeat</em> of the one before of its kind, which spares looking its types up again. If the values cannot differ,
 * because they are types to remove or a tag, the repeats share those of the first.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals never leave this buffer.
public final class CommandBuffer extends Padded implements ChangeList {
    /** Those that have a {@link Kind} of their own come first, in its order. */
    enum Op {
        SPAWN(Kind.SPAWN),
        SPAWN_RESERVED(Kind.SPAWN_RESERVED),
        DESPAWN(Kind.DESPAWN),
        INSERT(Kind.INSERT),
        REMOVE(Kind.REMOVE),
        /** A prefab that needs ids, which is still the first of the values. */
        SPAWN_PREFAB(Kind.OTHER),
        SPAWN_PREFAB_RESERVED(Kind.OTHER),
        INSERT_RESOURCE(Kind.OTHER),
        REMOVE_RESOURCE(Kind.OTHER),
        TRIGGER(Kind.OTHER),
        RUN(Kind.OTHER),
        CLOSE_APP(Kind.OTHER),
        /** What a cancelled command becomes. */
        NOTHING(Kind.NOTHING),
        /** What a cancelled spawn with a reserved id becomes. */
        RELEASE_ID(Kind.OTHER);

        private final Kind kind;

        Op(Kind kind) {
            this.kind = kind;
        }
    }

    private static final Op[] OPS = Op.values();

    // A command's head has, from the lowest bit: its operation, this flag, its number of values, and where they start.
    private static final int REPEAT = 0x80;
    private static final int COUNT_SHIFT = 8;

    private static final Object[] NULLS = new Object[1_024];

    private static final int NO_RUN = -1;
    private static final int SHARED = -1;

    private long[] heads = {};
    private long[] ids = {};
    private Object[] values = {};
    private int size;
    private int valueCount;
    private int sealed;

    /** By operation: the first command of its run, or {@link #NO_RUN}. A run never goes on past a seal. */
    private final int[] runStarts = new int[OPS.length];

    private final @Nullable Signature[] runSignatures = new Signature[OPS.length];

    private final ArrayList<Segment> segments = new ArrayList<>();
    private int issuedSegments;
    private int liveSegments;

    /** A buffer of one command. */
    public static CommandBuffer running(Action action) {
        CommandBuffer buffer = new CommandBuffer();
        buffer.add(Op.RUN, action);
        return buffer;
    }

    void add(Op op, Object... arguments) {
        fill(append(op.ordinal(), 0, arguments.length), arguments);
    }

    void addPrefab(Op op, long id, Object[] arguments) {
        fill(append(op.ordinal(), id, arguments.length), arguments);
    }

    void addDespawn(long id) {
        appendHead((long) valueCount << Integer.SIZE | Op.DESPAWN.ordinal() | REPEAT, id);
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
        int start = runStarts[op.ordinal()];
        if (signature != runSignatures[op.ordinal()] || start == NO_RUN) {
            return startRun(op, id, signature, count);
        }
        if (op != Op.REMOVE && !signature.isOnlyTags) {
            return append(op.ordinal() | REPEAT, id, count);
        }
        appendHead(heads[start] | REPEAT, id);
        return SHARED;
    }

    private int startRun(Op op, long id, Signature signature, int count) {
        int at = append(op.ordinal(), id, count);
        // Tested first, since storing a reference costs a barrier.
        if (signature != runSignatures[op.ordinal()]) {
            runSignatures[op.ordinal()] = signature;
        }
        runStarts[op.ordinal()] = size - 1;
        return at;
    }

    private void endRuns() {
        Arrays.fill(runStarts, NO_RUN);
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

    @Override
    public Kind kindOf(int command) {
        return opOf(command).kind;
    }

    @Override
    public int repeatedKindOf(int command) {
        int code = (byte) heads[command];
        return code < 0 ? code + REPEAT : -1;
    }

    @Override
    public long idOf(int command) {
        return ids[command];
    }

    @Override
    public Object[] values() {
        return values;
    }

    @Override
    public int firstValueOf(int command) {
        return (int) (heads[command] >>> Integer.SIZE);
    }

    @Override
    public int valueCountOf(int command) {
        return (int) heads[command] >>> COUNT_SHIFT;
    }

    /** The number of commands, for {@link #cancelFrom}. */
    public int size() {
        return size;
    }

    /** Cancels the latest commands. They keep their places, since some may be in segments already. */
    public void cancelFrom(int first) {
        endRuns();
        for (int command = first; command < size; command++) {
            Op cancelled = holdsReservedId(command) ? Op.RELEASE_ID : Op.NOTHING;
            heads[command] = (long) firstValueOf(command) << Integer.SIZE | cancelled.ordinal();
        }
    }

    private boolean holdsReservedId(int command) {
        Op op = opOf(command);
        return op == Op.SPAWN_RESERVED || op == Op.SPAWN_PREFAB_RESERVED || op == Op.RELEASE_ID;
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
        endRuns();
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
        // A copy has one barrier for the collector, where a fill has one for each element.
        for (int at = keptValues; at < valueCount; at += NULLS.length) {
            System.arraycopy(NULLS, 0, values, at, Math.min(NULLS.length, valueCount - at));
        }
        valueCount = keptValues;
        size = newSize;
        sealed = newSize;
        endRuns();
    }

    @SuppressWarnings("unchecked") // Recorder.run put the action there.
    void replay(int command, CommandSink sink) {
        int from = firstValueOf(command);
        int count = valueCountOf(command);
        switch (opOf(command)) {
            case SPAWN, SPAWN_PREFAB -> sink.spawn(values, from, count);
            case SPAWN_RESERVED, SPAWN_PREFAB_RESERVED -> sink.spawnReserved(ids[command], values, from, count);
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
