/**
 * Six small programs, written as a new user would write them, on Heddle and on Artemis-odb. Each has 100,000 entities,
 * which three tags spread over 8 tables. An operation is a frame.
 */
@NullMarked
package dev.heddle.bench.jmh.ordinary;

import org.jspecify.annotations.NullMarked;
