/**
 * Entity ids, tables and resources.
 *
 * <p>Nothing here is synchronised. Structure changes only under exclusive access, when no other system runs; at other
 * times many threads read it, and write disjoint columns or rows.
 */
@NullMarked
package dev.heddle.internal.storage;

import org.jspecify.annotations.NullMarked;
