package dev.heddle.internal.snapshot.image;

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
        ClocksImage clocks,
        IdsImage ids,
        List<TableImage> tables,
        List<ResourceImage> resources,
        List<ChannelImage> channels,
        List<SystemImage> systems) {}
