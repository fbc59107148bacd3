package dev.heddle.bench.compare;

import java.math.BigDecimal;

/** A bound on a row's ratio. It is judged by the mean; the error beside it says how sure that is. */
record Target(Kind kind, double bound) {
    enum Kind {
        SPEED_AT_LEAST,
        TIME_AT_MOST,
        NONE
    }

    static final Target NONE = new Target(Kind.NONE, 0);
    static final Target NO_SLOWER = speedAtLeast(1);

    static Target speedAtLeast(double bound) {
        return new Target(Kind.SPEED_AT_LEAST, bound);
    }

    static Target timeAtMost(double bound) {
        return new Target(Kind.TIME_AT_MOST, bound);
    }

    /** The ratio, the way up that the bound is stated. */
    String ratio(Contest.Result result) {
        return kind == Kind.TIME_AT_MOST
                ? "time " + result.time().formatWithError()
                : "speed " + result.speed().formatWithError();
    }

    String verdict(Contest.Result result) {
        return switch (kind) {
            case SPEED_AT_LEAST -> result.speed().mean() >= bound ? "met" : "missed";
            case TIME_AT_MOST -> result.time().mean() <= bound ? "met" : "missed";
            case NONE -> "";
        };
    }

    String describe() {
        String number = BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
        return switch (kind) {
            case SPEED_AT_LEAST -> "speed >= " + number;
            case TIME_AT_MOST -> "time <= " + number;
            case NONE -> "none";
        };
    }
}
