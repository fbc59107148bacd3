package dev.heddle.internal.persist.image;

import dev.heddle.internal.frame.ClockReadings;
import dev.heddle.internal.storage.FreeIds;
import java.util.List;

/**
 * An app between two frames.
 *
 * @param tick the latest tick, which no other in the image is above
 * @param started whether {@code STARTUP} has run
 * @param tables in the order of their creation, the empty ones too
 * @param systems the systems and the observers
 */
public record Image(
        long seed,
        long tick,
        long skippedCommands,
        boolean started,
        ClockReadings clocks,
        FreeIds ids,
        List<TableImage> tables,
        List<ResourceImage> resources,
        List<ChannelImage> channels,
        List<SystemImage> systems) {
    /** The same entities and clocks, with all else replaced. */
    public Image with(List<ResourceImage> resources, List<ChannelImage> channels, List<SystemImage> systems) {
        return new Image(seed, tick, skippedCommands, started, clocks, ids, tables, resources, channels, systems);
    }
}
