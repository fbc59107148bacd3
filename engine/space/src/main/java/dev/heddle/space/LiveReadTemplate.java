package dev.heddle.space;

import dev.heddle.Entity;
import dev.heddle.Read;
import java.util.NoSuchElementException;

/** What {@link Copies} copies for each type that is read in turns. */
final class LiveReadTemplate<T> implements NeighbourRead<T> {
    private final Read<T> read;

    LiveReadTemplate(Read<T> read) {
        this.read = read;
    }

    @Override
    public T get(Neighbour neighbour) {
        T value = read.find(neighbour.entity());
        if (value == null) {
            throw gone(neighbour.entity().bits());
        }
        return value;
    }

    private static NoSuchElementException gone(long id) {
        return new NoSuchElementException(Entity.fromBits(id)
                + " is no longer in the space. Read its components before despawning it, or ask isAlive.");
    }
}
