package dev.heddle.profile;

import dev.heddle.Stage;
import java.util.List;

/**
 * How an app's systems are ordered, and why, as {@code build()} decided it. It is immutable, so any thread may use it.
 * The methods that take a stage throw {@link IllegalArgumentException} if the app has no system in it.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Plan {
    /**
     * That one system waits for another. It is immutable, so any thread may use it. Only Heddle implements this
     * interface, so it may gain methods.
     */
    interface Edge {
        /** The name of the system that runs first. */
        String first();

        /** The name of the system that waits. */
        String then();

        /** Why, as in "both write Velocity". The wording may change between versions. */
        String reason();
    }

    /**
     * The stages that have systems: {@code STARTUP} and those of the frame in their order, and then those that run on
     * demand.
     */
    List<Stage> stages();

    /** The names of a stage's systems, in their total order. */
    List<String> order(Stage stage);

    /** The edges that the scheduler follows, which leave out any that others imply. */
    List<Edge> edges(Stage stage);

    /**
     * The pairs that conflict, and that no chain of {@code before} and {@code after} orders. Registering systems in
     * another order may swap them, and so change the result.
     */
    List<Edge> orderedByRegistration(Stage stage);

    /** All of the above, for a terminal or a log. The layout may change between versions. */
    String toText();

    /** All of the above in Graphviz's DOT language. */
    String toDot();
}
