package dev.heddle.snapshot;

import dev.heddle.Entity;
import dev.heddle.internal.schema.hash.LeafHash;
import dev.heddle.internal.schema.hash.RowHashes;
import java.util.Arrays;
import java.util.List;

/**
 * The parts of a checksum for some adjacent rows of one table, or for one resource.
 *
 * @param owners the bits of each row's entity, or {@link #NO_OWNER}
 * @param checksums by type, and then by row
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by isSameAs.
record ChecksumBlock(long[] owners, List<Class<?>> types, long[][] checksums) {
    /** No entity has these bits. */
    static final long NO_OWNER = 0;

    int size() {
        return owners.length * types.size();
    }

    Snapshot.Part part(int index) {
        int row = index / types.size();
        int type = index % types.size();
        return new Snapshot.Part(
                owners[row] == NO_OWNER ? null : Entity.fromBits(owners[row]), types.get(type), checksums[type][row]);
    }

    /** What its parts add to the world's checksum. */
    long sum() {
        int rows = owners.length;
        long[] hashes = new long[rows];
        long sum = 0;
        for (int type = 0; type < checksums.length; type++) {
            RowHashes.start(hashes, LeafHash.ofType(types.get(type)), owners, rows);
            RowHashes.then(hashes, checksums[type], rows);
            sum += RowHashes.sum(hashes, rows);
        }
        return sum;
    }

    boolean isSameAs(ChecksumBlock other) {
        return types.equals(other.types)
                && Arrays.equals(owners, other.owners)
                && Arrays.deepEquals(checksums, other.checksums);
    }
}
