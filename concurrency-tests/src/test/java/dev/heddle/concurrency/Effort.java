package dev.heddle.concurrency;

import java.time.Duration;

/** How hard the tests look: briefly, unless the property {@code stress} is {@code long}. */
public enum Effort {
    /** One kind of JVM. The sanity mode of jcstress is shorter still, but misses plain races. */
    BRIEF("-m quick -jvmArgs -XX:+TieredCompilation -iters 3 -time 300", Duration.ofMinutes(15), 1),

    /** The interpreter and each compiler, with and without shuffled instruction scheduling. */
    LONG("-m default -iters 5 -time 1000", Duration.ofHours(3), 20);

    final String jcstressOptions;
    final Duration jcstressLimit;
    private final int factor;

    Effort(String jcstressOptions, Duration jcstressLimit, int factor) {
        this.jcstressOptions = jcstressOptions;
        this.jcstressLimit = jcstressLimit;
        this.factor = factor;
    }

    public static Effort chosen() {
        String name = System.getProperty("stress", "brief");
        return switch (name) {
            case "brief" -> BRIEF;
            case "long" -> LONG;
            default -> throw new IllegalArgumentException("-Dstress is 'brief' or 'long', not '" + name + "'.");
        };
    }

    /** How many interleavings a model check explores, given the number for a brief run. */
    public int interleavings(int brief) {
        return brief * factor;
    }
}
