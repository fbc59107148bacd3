package dev.heddle.bench.compare;

/** How a time is shown: its symbol, and the nanoseconds per operation that make one. */
record Unit(String symbol, double nanos) {
    static final Unit NANOS = new Unit("ns", 1);
    static final Unit MICROS = new Unit("µs", 1e3);
    static final Unit MILLIS = new Unit("ms", 1e6);

    /** For a benchmark whose operation is a frame over this many entities. */
    static Unit perEntity(int entities) {
        return new Unit("ns/entity", entities);
    }

    String figure(Samples time) {
        return time.over(nanos).formatWithError() + " " + symbol;
    }

    /** The mean alone, for where the unit is plain from the context. */
    String number(Samples time) {
        return time.over(nanos).formatMean();
    }
}
