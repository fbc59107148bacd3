package dev.heddle.scheduler;

import java.util.Arrays;
import java.util.List;

/** The order constraints of a graph contradict each other. */
public final class CycleException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final int[] path;

    CycleException(List<Integer> path) {
        super("These jobs must each run before the next: " + path);
        this.path = path.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Jobs that must each run before the next. The last is the first again. */
    public List<Integer> path() {
        return Arrays.stream(path).boxed().toList();
    }
}
