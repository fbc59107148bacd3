package dev.heddle.internal.query;

import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Passes a row by the sparse types that it has and lacks. It tests 64 rows at a time. */
public final class PresenceTerm implements RowTerm {
    private int[] required = {};
    private int[] excluded = {};
    private int[] optional = {};
    private final List<ComponentType[]> alternatives = new ArrayList<>();

    void require(ComponentType type) {
        required = plus(required, type);
    }

    void exclude(ComponentType type) {
        excluded = plus(excluded, type);
    }

    /** Notes a type that has an optional handle. It plays no part in which rows pass. */
    void allow(ComponentType type) {
        optional = plus(optional, type);
    }

    /** Only some of the types need be sparse. */
    void requireAny(List<ComponentType> types) {
        alternatives.add(types.toArray(ComponentType[]::new));
    }

    private static int[] plus(int[] ids, ComponentType type) {
        return IntStream.concat(Arrays.stream(ids), IntStream.of(type.id)).toArray();
    }

    @Override
    public List<ComponentType> reads() {
        return List.of();
    }

    /** The row after the last that shares a word of bits with a row. */
    public static int endOfWord(int row) {
        return (row | Long.SIZE - 1) + 1;
    }

    /** The row that the lowest of some bits stands for, given any row of their word. */
    public static int firstRowOf(long bits, int rowOfWord) {
        return (rowOfWord & -Long.SIZE) + Long.numberOfTrailingZeros(bits);
    }

    /** The bits of the rows that pass, from {@code from} up to {@code to} or the end of its word. */
    public long passing(Table table, int from, int to) {
        long bits = maskOf(from, to);
        for (int id : required) {
            bits &= table.sparse[id].wordOf(from);
        }
        for (int id : excluded) {
            bits &= ~table.sparse[id].wordOf(from);
        }
        for (int index = 0; index < alternatives.size(); index++) {
            bits &= havingAny(alternatives.get(index), table, from);
        }
        return bits;
    }

    private static long maskOf(int from, int to) {
        return -1L << from & (to < endOfWord(from) ? (1L << to) - 1 : -1L);
    }

    private static long havingAny(ComponentType[] types, Table table, int row) {
        long bits = 0;
        for (ComponentType type : types) {
            bits |= type.sparse ? table.sparse[type.id].wordOf(row) : table.has(type.id) ? -1L : 0;
        }
        return bits;
    }

    @Override
    public boolean passes(Table table, int row) {
        return passing(table, row, row + 1) != 0;
    }

    @Override
    public int firstMatch(Table table, int from, int to) {
        for (int row = from; row < to; row = endOfWord(row)) {
            long bits = passing(table, row, to);
            if (bits != 0) {
                return firstRowOf(bits, row);
            }
        }
        return to;
    }

    /** The first row from {@code from} that does not pass, or {@code to}. */
    int firstMiss(Table table, int from, int to) {
        for (int row = from; row < to; row = endOfWord(row)) {
            long bits = maskOf(row, to) & ~passing(table, row, to);
            if (bits != 0) {
                return firstRowOf(bits, row);
            }
        }
        return to;
    }

    /** The first row after {@code from} that differs from it in the optional types that it has, or {@code to}. */
    int endOfLikeRows(Table table, int from, int to) {
        for (int row = from; optional.length > 0 && row < to; row = endOfWord(row)) {
            long unlike = 0;
            for (int id : optional) {
                unlike |= table.sparse[id].wordOf(row) ^ (table.sparse[id].has(from) ? -1L : 0);
            }
            unlike &= maskOf(row, to);
            if (unlike != 0) {
                return firstRowOf(unlike, row);
            }
        }
        return to;
    }

    int count(Table table, int from, int to) {
        int count = 0;
        for (int row = from; row < to; row = endOfWord(row)) {
            count += Long.bitCount(passing(table, row, to));
        }
        return count;
    }
}
