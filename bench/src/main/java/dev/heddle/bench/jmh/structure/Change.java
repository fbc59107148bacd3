package dev.heddle.bench.jmh.structure;

import java.util.stream.LongStream;

/** A structural change to many entities, in one engine. Each half includes the work that the engine defers. */
interface Change {
    /** Makes every entity match the query. */
    void apply();

    /** Makes no entity match the query. */
    void undo();

    /** For each entity that matches the query, the number that {@link Marks} finds in its components. */
    LongStream matches();
}
