package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one entity differs from what its client has acknowledged. The client may have had any of it already, from an
 * update that it has not acknowledged, so let it overwrite what it has and pass over the removal of what it lacks. It
 * is immutable, so any thread may use it.
 */
public final class Change {
    final long id;

    // Sets of components, by their numbers in the schema.
    final long present;
    final long sent;
    private final long gained;
    private final long lost;

    final @Nullable Value[] values;
    private final boolean hasEntered;
    private final Schema schema;

    Change(Sighting sighting, Schema schema) {
        id = sighting.id;
        present = sighting.present;
        sent = sighting.unconfirmed;
        gained = sighting.gained;
        lost = sighting.lost;
        values = sighting.values();
        hasEntered = sighting.enteredAt > sighting.confirmedAt;
        this.schema = schema;
    }

    /** The server's entity. */
    public Entity entity() {
        return Entity.fromBits(id);
    }

    /** Whether it has come into view. All its components are then among the added ones. */
    public boolean hasEntered() {
        return hasEntered && present != 0;
    }

    /** Whether it has gone out of view, or has died. */
    public boolean hasLeft() {
        return present == 0;
    }

    /** The components that it has gained, or that the client may now see. */
    public List<Value> added() {
        return numbersIn(sent & gained).mapToObj(this::valueOf).toList();
    }

    /** The new values of other components. */
    public List<Value> changed() {
        return numbersIn(sent & ~gained).mapToObj(this::valueOf).toList();
    }

    /** The components that it has lost, or that the client may no longer see. */
    public List<Class<?>> removed() {
        return numbersIn(lost & ~present)
                .<Class<?>>mapToObj(number -> schema.components.get(number).type)
                .toList();
    }

    Value valueOf(int number) {
        return requireNonNull(values[number]);
    }

    private IntStream numbersIn(long set) {
        return IntStream.range(0, schema.components.size()).filter(number -> (set >>> number & 1) != 0);
    }

    @Override
    public String toString() {
        return entity()
                + (hasLeft()
                        ? " left"
                        : (hasEntered() ? " entered," : "") + " added " + added() + ", changed " + changed()
                                + ", removed "
                                + removed().stream().map(Class::getSimpleName).toList());
    }
}
