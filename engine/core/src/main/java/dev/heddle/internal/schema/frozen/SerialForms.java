package dev.heddle.internal.schema.frozen;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.schema.Leaves;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Learns what a JDK object tells only when it is serialized: a hash table's capacity and load factor, and the
 * collection behind a view. Serialized forms are part of the JDK's specification, so this needs no access to private
 * fields. No element is written, and no code of an element runs.
 *
 * <p>An instance serves one save, on one thread. It keeps its stream, which costs far more to make than to use.
 */
public final class SerialForms {
    /**
     * The table of a {@code HashMap} or {@code HashSet}.
     *
     * @param buckets how many it has, or will get with its first entry
     * @param threshold for a map, the size above which it grows. Before its first entry this is the capacity that was
     *     asked for, or 0.
     */
    public record Table(int buckets, float loadFactor, int threshold) {}

    /** Up to this size, passing over a table's elements is quicker than stopping with an exception. */
    private static final int SMALL_TABLE = 64;

    private @Nullable Probe probe;
    private @Nullable Object latest;
    private @Nullable Object latestAnswer;

    public Table tableOf(Object hashMapOrSet) {
        return (Table) requireNonNull(ask(hashMapOrSet, /* isTable= */ true));
    }

    /** The collection or map that a view wraps, or null if that is serialized as something else, as an EnumSet is. */
    public @Nullable Object backingOf(Object view) {
        Object first = ask(view, /* isTable= */ false);
        return first instanceof Collection<?> || first instanceof Map<?, ?> ? first : null;
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object ask(Object value, boolean isTable) {
        if (value != latest) {
            latestAnswer = write(value, isTable && !isSmallAndInert(value));
            latest = value;
        }
        return latestAnswer;
    }

    private @Nullable Object write(Object value, boolean stopsEarly) {
        Probe stream = probe;
        // One that an exception has passed through is in no state to go on.
        probe = null;
        try {
            stream = stream != null ? stream : new Probe(new Tail());
            stream.read(value, stopsEarly);
            probe = stream;
        } catch (IOException | RuntimeException stopped) {
            // Either the answer is known, or the writeReplace method of a user's collection has thrown.
        }
        return stream == null ? null : stream.answer;
    }

    private static boolean isSmallAndInert(Object table) {
        Collection<?> elements = table instanceof HashMap<?, ?> map ? map.entrySet() : (Collection<?>) table;
        if (elements.size() > SMALL_TABLE) {
            return false;
        }
        boolean isMap = table instanceof HashMap<?, ?>;
        for (Object element : elements) {
            if (!(isMap ? isInert((Map.Entry<?, ?>) element) : hasNoWriteReplace(element))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isInert(Map.Entry<?, ?> entry) {
        return hasNoWriteReplace(entry.getKey()) && hasNoWriteReplace(entry.getValue());
    }

    /** A stream calls that method of an object before it asks what to write. */
    private static boolean hasNoWriteReplace(@Nullable Object element) {
        return element == null
                || Leaves.isLeaf(element)
                || element instanceof Enum<?>
                || element.getClass() == ArrayList.class
                || !(element instanceof Serializable);
    }

    private static final class Found extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Found() {
            super(null, null, false, false);
        }
    }

    /** Keeps the last eight bytes that it was given. */
    private static final class Tail extends OutputStream {
        long bytes;

        @Override
        public void write(int next) {
            bytes = bytes << Byte.SIZE | (next & 0xFF);
        }
    }

    /** Writes an object with null in place of all that it holds. */
    private static final class Probe extends ObjectOutputStream {
        private final Tail tail;
        private @Nullable Object root;
        private @Nullable Object answer;
        private boolean stopsEarly;
        private int buckets;

        Probe(Tail tail) throws IOException {
            super(tail);
            this.tail = tail;
            enableReplaceObject(true);
        }

        void read(Object value, boolean stopEarly) throws IOException {
            root = null;
            answer = null;
            stopsEarly = stopEarly;
            writeObject(value);
            reset();
        }

        /** Is asked about the object itself, and then about each that it holds. */
        @Override
        protected @Nullable Object replaceObject(Object next) {
            if (root == null) {
                root = next;
                return next;
            }
            if (answer == null) {
                found(next);
            }
            return null;
        }

        /** A map writes its load factor and threshold, and then its capacity. A set begins with its capacity. */
        @Override
        public void writeInt(int capacity) throws IOException {
            buckets = capacity;
            if (answer == null && root instanceof HashMap<?, ?>) {
                flush();
                found(new Table(buckets, Float.intBitsToFloat((int) (tail.bytes >>> Integer.SIZE)), (int) tail.bytes));
            }
        }

        @Override
        public void writeFloat(float loadFactorOfSet) {
            found(new Table(buckets, loadFactorOfSet, 0));
        }

        @Override
        protected void writeClassDescriptor(ObjectStreamClass unused) {
            // Nothing reads it, and it would be most of the work.
        }

        private void found(Object value) {
            answer = value;
            if (stopsEarly) {
                throw new Found();
            }
        }
    }
}
