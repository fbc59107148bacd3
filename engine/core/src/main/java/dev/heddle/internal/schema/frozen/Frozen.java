package dev.heddle.internal.schema.frozen;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.text.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of an object that has parts, each a frozen value. An object that several others hold is one
 * instance, so they share it again once thawed. There are no cycles.
 */
public final class Frozen {
    /** Low enough that a recursive walk fits any usual stack, with the user's own equals and hashCode on top. */
    public static final int MAX_HEIGHT = 200;

    /** Shared parts could otherwise make a short file take for ever to hash. */
    private static final int MAX_KEY_WEIGHT = 100_000;

    private static final VarHandle HASH = findHash();

    public final Form form;

    /** Not to be changed. */
    public final @Nullable Object[] parts;

    /** False for the view of a row, which no other value can hold. */
    public final boolean mayBeShared;

    private final int height;

    /** The number of parts, with a shared one counted for each holder, up to just above the limit for keys. */
    private final int weight;

    /** What {@link FrozenHash} has found, or 0. Threads that race for it find the same. */
    @SuppressWarnings("UnusedVariable") // It is used through its handle, since a plain long could be torn.
    private long hash;

    private Frozen(Form form, @Nullable Object[] parts, boolean mayBeShared) {
        this.form = form;
        this.parts = parts;
        this.mayBeShared = mayBeShared;
        int tallest = 0;
        long total = 1;
        for (Object part : parts) {
            tallest = Math.max(tallest, part instanceof Frozen frozen ? frozen.height : 0);
            total += part instanceof Frozen frozen ? frozen.weight : 1;
        }
        height = tallest + 1;
        weight = (int) Math.min(total, MAX_KEY_WEIGHT + 1);
    }

    /**
     * A value whose parts are as its form's kind says.
     *
     * @throws ValueException if it is past a limit
     */
    public static Frozen of(Form form, @Nullable Object[] parts) {
        Frozen value = new Frozen(form, parts, true);
        if (value.height > MAX_HEIGHT) {
            throw tooDeep();
        }
        Container container = form.container();
        for (int index = 0;
                container != null && container.comparesKeys() && index < parts.length;
                index += container.isMap() ? 2 : 1) {
            if (parts[index] instanceof Frozen key && key.weight > MAX_KEY_WEIGHT) {
                throw new ValueException(
                        "a key of a set or map has over " + Words.number(MAX_KEY_WEIGHT) + " parts. Use a smaller key");
            }
        }
        return value;
    }

    /** A record that is put together from the cells of one row. */
    public static Frozen ofRow(Form form, @Nullable Object[] parts) {
        return new Frozen(form, parts, false);
    }

    /** The collection that a view shows, or else the value itself. */
    public Frozen behindViews() {
        return form.kind() == Form.Kind.VIEW ? ((Frozen) requireNonNull(parts[0])).behindViews() : this;
    }

    long knownHash() {
        return (long) HASH.getOpaque(this);
    }

    void rememberHash(long found) {
        HASH.setOpaque(this, found);
    }

    private static VarHandle findHash() {
        try {
            return MethodHandles.lookup().findVarHandle(Frozen.class, "hash", long.class);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Frozen has no field for its hash", impossible);
        }
    }

    public static ValueException tooDeep() {
        return new ValueException(
                "values are nested over " + MAX_HEIGHT + " deep. Hold them in a list instead of a chain");
    }
}
