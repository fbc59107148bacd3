package dev.heddle.bench.compare;

/** One row of the table. Its name is words joined by hyphens. */
record Comparison(String name, String work, Contest contest, Target target) {
    /** Whether the filter is one or more whole words of the name, so that "move" does not pick "add-remove". */
    boolean matches(String filter) {
        return ("-" + name + "-").contains("-" + filter + "-");
    }
}
