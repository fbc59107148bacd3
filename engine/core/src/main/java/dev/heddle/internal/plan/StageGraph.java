package dev.heddle.internal.plan;

import dev.heddle.Stage;
import dev.heddle.internal.text.Words;
import dev.heddle.scheduler.JobGraph;
import dev.heddle.scheduler.OrderConstraints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One stage's systems by position, and every dependency between two of them, in the order of the one that waits.
 *
 * @param compiled the graph that the scheduler runs
 */
public record StageGraph(Stage stage, List<Node> systems, List<Dependency> dependencies, JobGraph compiled) {
    public List<Dependency> edges() {
        return dependencies.stream().filter(Dependency::isEdge).toList();
    }

    public List<Dependency> orderedByRegistration() {
        return dependencies.stream().filter(Dependency::isByRegistration).toList();
    }

    /**
     * The graph that the scheduler would run with fewer dependencies, or fewer systems on the driver, in the same
     * order.
     */
    public JobGraph compile(Predicate<Dependency> kept, Predicate<Node> needsDriver) {
        BitSet[] waitsFor = new BitSet[systems.size()];
        Arrays.setAll(waitsFor, position -> new BitSet());
        for (Dependency dependency : dependencies) {
            if (kept.test(dependency)) {
                waitsFor[dependency.to().position()].set(dependency.from().position());
            }
        }
        return new JobGraph(
                new OrderConstraints(systems.size()),
                (one, other) -> waitsFor[Math.max(one, other)].get(Math.min(one, other)),
                position -> needsDriver.test(systems.get(position)));
    }

    /** The stage for a terminal. */
    String toText() {
        StringBuilder text = new StringBuilder(Words.plain(stage.name())).append('\n');
        Map<Node, List<Dependency>> edges = edges().stream().collect(Collectors.groupingBy(Dependency::to));
        for (Node system : systems) {
            String note = system.note(" (", ")");
            text.append(
                    String.format(Locale.ROOT, "%4d. %s%s\n", system.position() + 1, Words.quote(system.name()), note));
            for (Dependency edge : edges.getOrDefault(system, List.of())) {
                text.append("        waits for " + Words.quote(edge.first()) + ": " + edge.reason() + "\n");
            }
        }
        List<Dependency> unordered = orderedByRegistration();
        if (!unordered.isEmpty()) {
            text.append("  Only the order of registration puts\n");
        }
        for (Dependency pair : unordered) {
            text.append("      " + Words.quote(pair.first()) + " before " + Words.quote(pair.then()) + ": "
                    + pair.reason() + "\n");
        }
        return text.toString();
    }
}
