package dev.heddle.internal.storage;

import dev.heddle.internal.storage.ChangeList.Kind;
import org.jspecify.annotations.Nullable;

/** One lane's room for working on a piece of a {@link ChangeWindow}. */
final class Scratch {
    /** Spare places at the end of a small array, so that the next lane's lies on another cache line. */
    private static final int PADDING = 16;

    private static final int KINDS = Kind.values().length;

    /** By kind: the types of the latest command, the table of its subject, and the number of its transition. */
    final @Nullable Bundle[] bundles = new Bundle[KINDS + PADDING];

    final int[] tables = new int[KINDS + PADDING];
    final int[] transitions = new int[KINDS + PADDING];

    /** What is gathered for a {@link StoreChain}, which then goes column by column. */
    final int[] from = new int[ChangeWindow.PIECE];

    final int[] to = new int[ChangeWindow.PIECE];
    final int[] values = new int[ChangeWindow.PIECE];
    final int[] rows = new int[ChangeWindow.PIECE];
}
