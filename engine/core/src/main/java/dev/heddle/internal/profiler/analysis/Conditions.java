package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.profiler.meter.Subject;

/**
 * The JVM in which some frames were measured, and how far the app had got.
 *
 * @param firstFrame the number of the first that was measured
 */
public record Conditions(Subject.Directive directive, int jdk, long firstFrame, long frames) {
    /** The state of the compiler directive, with its cause and cure. */
    public String directiveInWords() {
        return switch (directive) {
            case IN_FORCE -> "The compiler directive is in force.";
            case NOT_NEEDED_YET ->
                "The compiler directive is not in force yet: Heddle adds it once loops have visited some thousands of rows. Run for longer, if the app has loops.";
            case SWITCHED_OFF ->
                "The compiler directive is not in force: -Ddev.heddle.inlineLoops=false has switched it off. Drop that property.";
            case UNAVAILABLE ->
                "The compiler directive is not in force: this JVM lacks the command that adds it, or refused it. Use HotSpot with the module jdk.management.jfr and a temporary directory that it can write to.";
            case DISPLACED ->
                "The compiler directive is not in force: a later directive for all methods (*.*) has displaced it. Narrow that one's pattern, or add it at start-up, ahead of Heddle's.";
            case UNKNOWN -> "The state of the compiler directive is known once a system has been measured.";
        };
    }

    /** Whether loops go without the directive however long they run. */
    public boolean lacksDirective() {
        return switch (directive) {
            case SWITCHED_OFF, UNAVAILABLE, DISPLACED -> true;
            case IN_FORCE, NOT_NEEDED_YET, UNKNOWN -> false;
        };
    }
}
