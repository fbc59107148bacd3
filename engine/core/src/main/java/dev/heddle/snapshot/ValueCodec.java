package dev.heddle.snapshot;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.App;
import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.persist.format.ValueBytes;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import java.util.List;
import java.util.Map;

/**
 * Turns single values, such as events and components, into bytes and back under an app's
 * {@link dev.heddle.SnapshotRules}. The bytes are versioned and checked as files are, and a later version of the
 * program reads them through its migrations.
 *
 * <p>It never touches the world, so any number of threads may use it at once, while the app runs or after it has
 * closed. The app's codecs and migrations then run on those threads, and must be safe for that.
 */
public final class ValueCodec {
    private final AppSnapshotRules rules;
    private final int maxBytes;
    private final Warning differences = new Warning();

    private ValueCodec(AppSnapshotRules rules, int maxBytes) {
        this.rules = rules;
        this.maxBytes = maxBytes;
    }

    /**
     * A codec for the types that an app declares. Any thread may call it.
     *
     * @param maxBytes the most bytes that it will give or take for one value, their header and checksums included. A
     *     decoded value may need more memory than that, such as a few megabytes for a nearly empty hash table.
     * @throws IllegalArgumentException if the limit is not positive
     */
    public static ValueCodec of(App app, int maxBytes) {
        if (maxBytes <= 0) {
            throw new IllegalArgumentException("The limit is " + maxBytes + " bytes. Give a positive one.");
        }
        return new ValueCodec(WorldState.of(app.world()).rules, maxBytes);
    }

    /**
     * Encodes a value, which nothing may change during the call. An entity is encoded as its id. Transient parts are
     * left out as in a snapshot: such a field is decoded as null, and a collection lacks such an element.
     *
     * @throws IllegalArgumentException if the value cannot be saved, is transient, holds a type that the app does not
     *     declare, or is over the limit
     */
    public byte[] encode(Object value) {
        String name = Keys.nameOf(Keys.of(requireNonNull(value, "The value is null.")));
        try {
            Freezer freezer = new Freezer(rules);
            Object frozen = freezer.freeze(value, "an encoded " + name);
            if (frozen == null) {
                throw new ValueException("it is transient. Encode another value, or remove that rule");
            }
            if (!freezer.undeclaredTypes().isEmpty()) {
                throw new ValueException("the app does not declare " + Words.list(freezer.undeclaredTypes())
                        + ", so it could not be decoded. Use declare in the builder's snapshotRules");
            }
            byte[] bytes = ValueBytes.write(frozen);
            if (bytes.length > maxBytes) {
                throw new ValueException("it takes " + Words.number(bytes.length) + " bytes, and the limit is "
                        + Words.number(maxBytes) + ". Encode less at once, or raise the limit");
            }
            return bytes;
        } catch (ValueException refused) {
            throw new IllegalArgumentException(name + " cannot be encoded: " + refused.explain(), refused.getCause());
        }
    }

    /**
     * Builds a new value. It checks all the bytes first, and then builds only types that the app declares. A field that
     * is new or gone, with no migration to explain it, is logged as a warning. An entity comes back as its id, which
     * may be dead or, in another world, another entity's.
     *
     * @param type the value's class or a supertype, such as {@code Object.class}. It is checked once the value has been
     *     built, so it does not limit which constructors and codecs run.
     * @throws DamagedFileException if the bytes are over the limit, or anything but one whole value that this version
     *     can read
     * @throws IllegalArgumentException if the value is of another type, is transient or discarded, holds a type that
     *     the app does not declare, or needs a migration
     */
    public <T> T decode(byte[] bytes, Class<T> type) throws DamagedFileException {
        requireNonNull(type, "The type is null.");
        Thawer thawer = new Thawer(rules, Map.of(), List::of);
        try {
            Object frozen = ValueBytes.read(requireNonNull(bytes, "The bytes are null."), maxBytes);
            Object built = thawer.thaw(frozen, Object.class);
            if (built != null && !Types.boxed(type).isInstance(built)) {
                throw new IllegalArgumentException(
                        "The encoded value is a " + Keys.of(built).getTypeName() + ", not a " + type.getTypeName()
                                + ". Decode it as its own type, or as a supertype.");
            }
            @SuppressWarnings("unchecked") // Checked, though against the box of a primitive type.
            T value = (T) thawer.thawPresent(built, type);
            if (!thawer.differences().isEmpty()) {
                differences.log(() -> "While decoding a value: " + String.join(" ", thawer.differences()));
            }
            return value;
        } catch (Damaged damage) {
            throw new DamagedFileException("The array", damage);
        } catch (ValueException refused) {
            throw new IllegalArgumentException(
                    "The encoded value does not fit the app: " + refused.explain(), refused.getCause());
        }
    }
}
