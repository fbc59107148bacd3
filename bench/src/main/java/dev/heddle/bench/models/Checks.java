package dev.heddle.bench.models;

/** Refuses a parameter that a model cannot run with. */
final class Checks {
    private Checks() {}

    static void between(String name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(
                    name + " is " + plain(value) + "; give a number from " + plain(least) + " to " + plain(most) + ".");
        }
    }

    private static String plain(double number) {
        return number == (long) number ? Long.toString((long) number) : Double.toString(number);
    }
}
