package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where each live entity is. A slot's generation, table and row lie together, so a lookup costs one cache miss.
 *
 * <p>Slots are kept in pages, so that a few survivors with high ids do not hold on to the memory of all below them.
 */
final class Locations {

    private static final int PAGE_SHIFT = 12;
    private static final int SLOT_IN_PAGE = (1 << PAGE_SHIFT) - 1;
    private static final int STRIDE = 3;
    private static final int TABLE = 1;
    private static final int ROW = 2;
    private static final int[] NO_SLOTS = {};

    /** Tables are stored plus one, so that a slot of zeros is nowhere. A page grows as its slots are used. */
    private int[][] pages = {};

    /** See {@link Place}. */
    long placeOf(long id) {
        int index = pageIndex(id);
        if (index >= pages.length) {
            return Place.NOWHERE;
        }
        int[] page = pages[index];
        int at = offset(id);
        return at < page.length && page[at] == (int) (id >>> Integer.SIZE)
                ? (long) page[at + TABLE] << Integer.SIZE | page[at + ROW]
                : Place.NOWHERE;
    }

    void put(long id, int table, int row) {
        int index = pageIndex(id);
        int at = offset(id);
        int[] page = index < pages.length && at < pages[index].length ? pages[index] : grow(id);
        page[at] = (int) (id >>> Integer.SIZE);
        page[at + TABLE] = table + 1;
        page[at + ROW] = row;
    }

    /** Puts entities in adjacent rows. */
    void putAll(long[] ids, int table, int firstRow) {
        for (int index = 0; index < ids.length; index++) {
            put(ids[index], table, firstRow + index);
        }
    }

    private int[] grow(long id) {
        int index = pageIndex(id);
        if (index >= pages.length) {
            int known = pages.length;
            pages = Arrays.copyOf(pages, Capacity.atLeast(index + 1));
            Arrays.fill(pages, known, pages.length, NO_SLOTS);
        }
        // Only a small world gains from a short page.
        int slots = index == 0 ? Capacity.atLeast((int) id + 1) : 1 << PAGE_SHIFT;
        pages[index] = Arrays.copyOf(pages[index], slots * STRIDE);
        return pages[index];
    }

    void setRow(long id, int row) {
        pages[pageIndex(id)][offset(id) + ROW] = row;
    }

    void remove(long id) {
        put(id, -1, 0);
    }

    /** Frees the pages on which no entity is alive. */
    void trim() {
        for (int index = 0; index < pages.length; index++) {
            int[] page = pages[index];
            if (IntStream.range(0, page.length / STRIDE).allMatch(slot -> page[slot * STRIDE + TABLE] == 0)) {
                pages[index] = NO_SLOTS;
            }
        }
    }

    private static int pageIndex(long id) {
        return (int) id >>> PAGE_SHIFT;
    }

    private static int offset(long id) {
        return ((int) id & SLOT_IN_PAGE) * STRIDE;
    }
}
