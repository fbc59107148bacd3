package dev.heddle.internal.persist.image;

import java.util.List;

/**
 * The kept messages of one channel, which are numbered from 0 in the order of writing.
 *
 * @param oldest the number of the first that is kept
 * @param firstAfterLatestStep the number of the first that no step has seen, at most that of the next to be written
 * @param messages frozen, and none null
 */
public record ChannelImage(ChannelKey key, long oldest, long firstAfterLatestStep, List<Object> messages) {}
