package dev.heddle.bench.compare;

import java.util.List;
import java.util.function.Function;

/** Which cases a row needs, and what their times say. */
interface Contest {
    /**
     * The figures of one row.
     *
     * @param speed how many times better Heddle did than its rival
     * @param time the inverse of that
     * @param others the remaining figures, in brief
     */
    record Result(String heddle, String rival, String rivalFigure, Samples speed, Samples time, String others) {}

    List<Case> cases();

    Result judge(Function<Case, Samples> times);
}
