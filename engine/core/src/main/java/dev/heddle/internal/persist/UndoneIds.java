package dev.heddle.internal.persist;

import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.storage.FreeIds;
import dev.heddle.internal.storage.Locations;
import dev.heddle.internal.storage.RowAddress;
import java.util.function.LongUnaryOperator;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives dead ids in place of those that a restore has undone.
 *
 * <p>A restored app hands out the ids that the saved one would have, so an id from after the snapshot will soon belong
 * to another entity. Its stand-in has the same slot and generation 0, which no entity ever has.
 */
final class UndoneIds implements LongUnaryOperator {
    private static final long SLOT = 0xFFFF_FFFFL;

    /** A slot that is neither in use nor free has run out of generations. */
    private static final long RETIRED = Long.MAX_VALUE;

    private final Image image;
    /** Where the image's entities are, if that was kept. It spares the usual send, for a live entity, the map below. */
    private final @Nullable Locations locations;

    /** The generation that each slot hands out next. It is made on demand, as most restores never ask. */
    private @Nullable Long2LongHashMap nextBySlot;

    UndoneIds(Image image, @Nullable Locations locations) {
        this.image = image;
        this.locations = locations;
    }

    @Override
    public long applyAsLong(long id) {
        long generation = id >>> Integer.SIZE;
        boolean isKnownToLive = locations != null && locations.addressOf(id) != RowAddress.NOWHERE;
        boolean isUndone = generation > 0 && !isKnownToLive && generation >= nextGeneration(id & SLOT);
        return isUndone ? id & SLOT : id;
    }

    private long nextGeneration(long slot) {
        if (slot >= image.ids().usedSlots()) {
            return 1;
        }
        for (FreeIds.Run run : image.ids().runs()) {
            long offset = slot - (run.firstId() & SLOT);
            if (offset >= 0 && offset < run.length()) {
                return run.firstId() >>> Integer.SIZE;
            }
        }
        if (nextBySlot == null) {
            nextBySlot = new Long2LongHashMap(RETIRED);
            for (long id : image.ids().free()) {
                nextBySlot.put(id & SLOT, id >>> Integer.SIZE);
            }
            for (TableImage table : image.tables()) {
                for (long id : table.ids()) {
                    nextBySlot.put(id & SLOT, (id >>> Integer.SIZE) + 1);
                }
            }
        }
        return nextBySlot.get(slot);
    }
}
