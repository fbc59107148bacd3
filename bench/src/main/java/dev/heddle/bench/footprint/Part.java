package dev.heddle.bench.footprint;

import java.util.Locale;

/** A group of figures that can be measured on its own. */
enum Part {
    ALLOCATION,
    HEAP,
    GROWTH,
    BUILD,
    STARTUP,
    CLASSES,
    WORLDS;

    /** As it is typed on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
