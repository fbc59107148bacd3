package dev.heddle.internal.schema.frozen;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Learns what a JDK object tells only when it is serialized: a hash table's capacity and load factor, and the
 * collection behind a view. Serialized forms are part of the JDK's specification, so this needs no access to private
 * fields. Writing stops as soon as the answer is known, before any element is reached.
 */
public final class SerialForm extends ObjectOutputStream {
    /**
     * The table of a {@code HashMap} or {@code HashSet}.
     *
     * @param buckets how many it has, or will get with its first entry
     * @param threshold for a map, the size above which it grows. Before its first entry this is the capacity that was
     *     asked for, or 0.
     */
    public record Table(int buckets, float loadFactor, int threshold) {}

    private static final class Found extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Found() {
            super(null, null, false, false);
        }
    }

    private final ByteArrayOutputStream bytes;
    private @Nullable Object root;
    private @Nullable Object answer;
    private int buckets;

    private SerialForm(ByteArrayOutputStream bytes) throws IOException {
        super(bytes);
        this.bytes = bytes;
        enableReplaceObject(true);
    }

    public static Table tableOf(Object hashMapOrSet) {
        return (Table) requireNonNull(ask(hashMapOrSet));
    }

    /** The collection or map that a view wraps, or null if that is serialized as something else, as an EnumSet is. */
    public static @Nullable Object backingOf(Object view) {
        Object first = ask(view);
        return first instanceof Collection<?> || first instanceof Map<?, ?> ? first : null;
    }

    private static @Nullable Object ask(Object value) {
        try (SerialForm form = new SerialForm(new ByteArrayOutputStream())) {
            try {
                form.writeObject(value);
            } catch (Found early) {
                // This is how the writing is meant to end.
            }
            return form.answer;
        } catch (IOException | RuntimeException refused) {
            // The writeReplace method of a user's collection has thrown.
            return null;
        }
    }

    /** Is asked about the object itself, and then about each that it holds. */
    @Override
    protected Object replaceObject(Object next) {
        if (root != null) {
            throw found(next);
        }
        root = next;
        return next;
    }

    /** A map writes its load factor and threshold, and then its capacity. A set begins with its capacity. */
    @Override
    public void writeInt(int capacity) throws IOException {
        buckets = capacity;
        if (root instanceof Map<?, ?>) {
            flush();
            ByteBuffer fields =
                    ByteBuffer.wrap(bytes.toByteArray()).position(bytes.size() - Float.BYTES - Integer.BYTES);
            throw found(new Table(buckets, fields.getFloat(), fields.getInt()));
        }
    }

    @Override
    public void writeFloat(float loadFactorOfSet) {
        throw found(new Table(buckets, loadFactorOfSet, 0));
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass unused) {
        // Nothing reads it, and it would be most of the work.
    }

    private Found found(Object value) {
        answer = value;
        return new Found();
    }
}
