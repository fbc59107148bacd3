package dev.heddle.internal.persist.format;

import dev.heddle.internal.frame.ClockReadings;
import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.persist.image.ChannelImage;
import dev.heddle.internal.persist.image.ChannelKey;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.persist.image.SystemImage;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.storage.FreeIds;
import dev.heddle.internal.storage.ResourceSlot;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks those invariants of an image that the layout of a file does not force. A restore trusts them all. */
final class ImageCheck {
    /** Leaves as much room again as any app could ever count through. */
    private static final long MAX_COUNTER = 1L << 62;

    private final Image image;
    private final Map<ChannelKey, Long> channelEnds =
            new TreeMap<>(Comparator.comparing(ChannelKey::type).thenComparing(ChannelKey::removals));

    private ImageCheck(Image image) {
        this.image = image;
    }

    static void check(Image image) throws Damaged {
        new ImageCheck(image).checkAll();
    }

    /**
     * Had an image that no reader takes been written, it would have replaced a good file, and shown only when it was
     * needed.
     */
    static void requireReadable(Image image) throws IOException {
        try {
            check(image);
        } catch (Damaged unreadable) {
            throw new IOException(unreadable.about("Nothing was written, since the snapshot"), unreadable);
        }
    }

    private void checkAll() throws Damaged {
        Damaged.require(areCounters(image.tick(), image.skippedCommands()), "a tick or a counter is out of range");
        clocks(image.clocks());
        ids(image.ids());
        for (TableImage table : image.tables()) {
            table(table);
        }
        requireDistinct(image.resources(), ResourceImage::type, "it has the resource %s twice");
        for (ResourceImage resource : image.resources()) {
            resource(resource);
        }
        for (ChannelImage channel : image.channels()) {
            channel(channel);
        }
        requireDistinct(image.systems(), SystemImage::name, "it has the system %s twice");
        for (SystemImage system : image.systems()) {
            system(system);
        }
    }

    private static void clocks(ClockReadings clocks) throws Damaged {
        // Times saturate, so they have no upper bound.
        long times = clocks.realDelta()
                | clocks.realElapsed()
                | clocks.virtualDelta()
                | clocks.virtualElapsed()
                | clocks.fixedDelta()
                | clocks.fixedElapsed()
                | clocks.leftOver()
                | clocks.dropped();
        Damaged.require(times >= 0 && areCounters(clocks.frame(), clocks.steps()), "a clock is out of range");
    }

    /** Sorts ranges of slots, since a set of bits would be as large as the file claims. */
    private void ids(FreeIds ids) throws Damaged {
        long count = (long) ids.free().length + ids.runs().size();
        count += image.tables().stream().mapToLong(table -> table.ids().length).sum();
        Damaged.require(ids.usedSlots() <= FreeIds.MAX_SLOTS, "it claims more slots than a world has");
        Damaged.require(count <= ids.usedSlots(), "it has more ids than slots");
        long[] ranges = new long[(int) count];
        int filled = 0;
        for (TableImage table : image.tables()) {
            for (long id : table.ids()) {
                ranges[filled++] = range(id, 1);
            }
        }
        for (long id : ids.free()) {
            ranges[filled++] = range(id, 1);
        }
        for (FreeIds.Run run : ids.runs()) {
            ranges[filled++] = range(run.firstId(), run.length());
        }
        Arrays.sort(ranges);
        for (int index = 1; index < ranges.length; index++) {
            Damaged.require((int) ranges[index - 1] <= ranges[index] >>> Integer.SIZE, "two ids have the same slot");
        }
    }

    /** The first slot in the high half, and the one after the last in the low. */
    private long range(long id, int length) throws Damaged {
        long slot = id & 0xFFFF_FFFFL;
        Damaged.require(id >>> Integer.SIZE != 0, "an id has no generation");
        Damaged.require(length > 0, "a run of free ids is empty");
        Damaged.require(slot + length <= image.ids().usedSlots(), "an id is beyond the slots in use");
        return slot << Integer.SIZE | (slot + length);
    }

    private void table(TableImage table) throws Damaged {
        requireDistinct(table.components(), TableImage.Component::type, "a table has the component %s twice");
        for (TableImage.Component component : table.components()) {
            Damaged.require(
                    areTicks(component.added()) && areTicks(component.changed()),
                    "a tick of the component %s is out of range",
                    component.type());
            Damaged.require(
                    !(component.values() instanceof Cells.Values values)
                            || !Arrays.asList(values.frozen()).contains(null),
                    "a component %s is null",
                    component.type());
        }
    }

    private void resource(ResourceImage resource) throws Damaged {
        ResourceSlot.Ticks ticks = resource.ticks();
        Damaged.require(
                areTicks(ticks.added(), ticks.changed(), ticks.removed()),
                "a tick of the resource %s is out of range",
                resource.type());
        Damaged.require(
                !resource.isTransient() || resource.value() == null,
                "the transient resource %s has a value",
                resource.type());
    }

    private void channel(ChannelImage channel) throws Damaged {
        String type = channel.key().type();
        long end = channel.oldest() + channel.messages().size();
        Damaged.require(
                areCounters(channel.oldest(), channel.firstAfterLatestStep()) && channel.firstAfterLatestStep() <= end,
                "the numbers of the messages %s are out of range",
                type);
        Damaged.require(channelEnds.put(channel.key(), end) == null, "it has the messages %s twice", type);
    }

    private void system(SystemImage system) throws Damaged {
        Damaged.require(areCounters(system.turns()), "the turns of the system %s are out of range", system.name());
        for (SystemImage.Ticks run : system.lastRuns()) {
            Damaged.require(
                    areTicks(run.first(), run.last()) && run.first() <= run.last(),
                    "a tick of the system %s is out of range",
                    system.name());
        }
        for (SystemImage.Reader reader : system.readers()) {
            Damaged.require(
                    areCounters(reader.next(), reader.missed())
                            && reader.next() <= channelEnds.getOrDefault(reader.channel(), -1L),
                    "a reader of the system %s is outside its messages",
                    system.name());
        }
    }

    static <T> void requireDistinct(List<T> items, Function<T, String> nameOf, String otherwise) throws Damaged {
        Set<String> seen = new HashSet<>();
        for (T item : items) {
            String name = nameOf.apply(item);
            Damaged.require(seen.add(name), otherwise, name);
        }
    }

    private boolean areTicks(long @Nullable ... ticks) {
        return ticks == null || areUpTo(image.tick(), ticks);
    }

    private static boolean areCounters(long... numbers) {
        return areUpTo(MAX_COUNTER, numbers);
    }

    private static boolean areUpTo(long most, long[] numbers) {
        for (long number : numbers) {
            if (number < 0 || number > most) {
                return false;
            }
        }
        return true;
    }
}
