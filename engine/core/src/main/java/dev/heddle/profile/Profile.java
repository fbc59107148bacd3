package dev.heddle.profile;

import dev.heddle.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What a {@link Profiler} had measured at one moment, and what follows from it. It is immutable, so any thread may use
 * it.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Profile {
    /** The figures of whole frames, whose parts are those of the stages. */
    Figures frames();

    /**
     * The figures of a stage.
     *
     * @throws IllegalArgumentException if the app has no system in it
     */
    Figures stage(Stage stage);

    /**
     * The figures of a system.
     *
     * @throws IllegalArgumentException if the app has no system of that name
     */
    Figures system(String name);

    /**
     * The figures of the observers, in the order of their registration. A row is one call, and a run is all the calls
     * in one frame, without the observers and stages inside them. Their commands are not counted.
     */
    List<Figures> observers();

    /**
     * The systems, observers and flushes that took longest, the greatest first: at most ten, each at least 1% of the
     * frame. Each says what has likely taken it off the fast path, if anything has. Its saving is its measured part of
     * the frame, which no cure can exceed.
     */
    List<Bottleneck> largestCosts();

    /** Whether the JVM obeys the compiler directive that inlines the bodies of loops. */
    boolean isDirectiveInForce();

    /** The same in words, with the cause and the cure if it does not. The wording may change between versions. */
    String directiveStatus();

    /** The runs and times of the inbox's drains. */
    Figures drains();

    /** The most sends that were waiting at one drain. */
    int maxInboxDepth();

    /** The sends that were refused, for any reason, while the profiler was on. */
    long inboxRefusals();

    /**
     * The part of the frames' time, from 0 to 1, for which each of the app's threads was working. The driver comes
     * first. A helper is a place that the pool's threads take turns to fill.
     */
    List<Double> utilisation();

    /**
     * The chain of systems, each waiting for the one before, that took longest in all. It is empty if the stage has not
     * run.
     *
     * @throws IllegalArgumentException if the app has no system in that stage
     */
    List<String> criticalPath(Stage stage);

    /**
     * A prediction of how many times as fast as on one core the measured costs would run on so many. It knows nothing
     * of caches and memory bandwidth, so it is hopeful for many cores. With no frames it is 1.
     *
     * @throws IllegalArgumentException if the number is below 1
     */
    double predictedSpeedUp(int cores);

    /**
     * What holds the frame back on so many cores, the greatest first: at most ten things, each worth at least 1%.
     *
     * @throws IllegalArgumentException if the number is below 1
     */
    List<Bottleneck> bottlenecks(int cores);

    /** The explanation and the figures, for a terminal or a log. The layout may change between versions. */
    String toText();

    /**
     * Writes one HTML page, which needs no network, with the explanation, timelines, graphs and figures.
     *
     * @throws IOException if the file cannot be written
     */
    void writeReport(Path file) throws IOException;

    /** The page that {@link #writeReport} writes. */
    String toHtml();

    /**
     * Writes the latest frames and the slowest in Chrome's trace format, which Perfetto opens.
     *
     * @throws IOException if the file cannot be written
     */
    void writeTrace(Path file) throws IOException;
}
