package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Read;

/** What {@link Copies} copies for each type that is read in turns. */
final class LiveReadTemplate<T> extends LiveRead<T> {
    LiveReadTemplate(Finder<?> finder, Read<T> source) {
        super(finder, source);
    }

    @Override
    public T get(Neighbour neighbour) {
        return bySlot.get(((NeighbourCursor) neighbour).slotIn(finder));
    }

    @Override
    void copy(long id) {
        Entity member = Entity.fromBits(id);
        makeRoomFor(member.slot());
        bySlot.set(member.slot(), requireNonNull(source.find(member)));
    }
}
