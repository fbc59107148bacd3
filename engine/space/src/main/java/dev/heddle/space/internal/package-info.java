/** The structures behind a search: points sorted by cell, and their upkeep while they move. */
@NullMarked
package dev.heddle.space.internal;

import org.jspecify.annotations.NullMarked;
