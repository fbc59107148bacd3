/**
 * The ecosystem's rules on Dominion: prepared compositions, components changed in place, and results without entities
 * where none is needed. Independent systems share a slot of the scheduler. The four searches for neighbours are
 * parallel streams, which run in the scheduler's pool. The light loops are plain, because such a stream first copies
 * its rows on one thread.
 */
@NullMarked
package dev.heddle.bench.ecosystem.dominion;

import org.jspecify.annotations.NullMarked;
