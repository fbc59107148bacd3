package dev.heddle.bench.compare;

import java.math.BigDecimal;

/** A bound on a row's ratio. It is judged by the mean; the error beside it says how sure that is. */
record Target(Kind kind, double bound) {
    enum Kind {
        SPEED_AT_LEAST,
        TIME_AT_MOST,
        SPEED_WITHIN,
        TIME_SHOWN,
        NONE
    }

    static final Target NONE = new Target(Kind.NONE, 0);

    /** No bound either, for a cost, which reads better as a time. */
    static final Target TIME_SHOWN = new Target(Kind.TIME_SHOWN, 0);

    static final Target NO_SLOWER = speedAtLeast(1);

    static Target speedAtLeast(double bound) {
        return new Target(Kind.SPEED_AT_LEAST, bound);
    }

    static Target timeAtMost(double bound) {
        return new Target(Kind.TIME_AT_MOST, bound);
    }

    /** The ratio may differ from 1 by this much, either way. */
    static Target speedWithin(double bound) {
        return new Target(Kind.SPEED_WITHIN, bound);
    }

    /** The ratio, the way up that the bound is stated. */
    String ratio(Contest.Result result) {
        return kind == Kind.TIME_AT_MOST || kind == Kind.TIME_SHOWN
                ? "time " + result.time().formatWithError()
                : "speed " + result.speed().formatWithError();
    }

    String verdict(Contest.Result result) {
        return switch (kind) {
            case SPEED_AT_LEAST -> result.speed().mean() >= bound ? "met" : "missed";
            case TIME_AT_MOST -> result.time().mean() <= bound ? "met" : "missed";
            case SPEED_WITHIN ->
                result.speed().mean() >= 1 - bound && result.speed().mean() <= 1 + bound ? "met" : "missed";
            case TIME_SHOWN, NONE -> "";
        };
    }

    String describe() {
        String number = BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
        return switch (kind) {
            case SPEED_AT_LEAST -> "speed >= " + number;
            case TIME_AT_MOST -> "time <= " + number;
            case SPEED_WITHIN -> "speed 1 ± " + number;
            case TIME_SHOWN, NONE -> "none";
        };
    }
}
