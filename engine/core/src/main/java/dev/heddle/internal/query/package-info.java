/**
 * Queries: their terms, the tables and rows that match, the loops over those, and the handles that read and write them.
 */
@NullMarked
package dev.heddle.internal.query;

import org.jspecify.annotations.NullMarked;
