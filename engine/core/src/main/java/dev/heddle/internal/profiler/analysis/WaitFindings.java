package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.plan.AccessConflict;
import dev.heddle.internal.plan.Dependency;
import dev.heddle.internal.plan.Node;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.internal.text.Words;
import dev.heddle.scheduler.Forecast;
import dev.heddle.scheduler.JobGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the waits in a stage that cost time, by predicting the stage without each. */
final class WaitFindings {
    /** Each try plays the whole stage, so a large one tries only the likeliest of each kind. */
    private static final int MOST_TRIES = 60;

    /** Several edges are named together only if that saves clearly more than the best of them alone. */
    private static final double GROUP_MARGIN = 1.25;

    private final StageWhatIf trial;
    private final StageGraph graph;
    private final double[] pathsTo;
    private final double[] pathsFrom;
    private final IdentityHashMap<Dependency, Double> savingsOfEdges = new IdentityHashMap<>();

    WaitFindings(StageWhatIf trial) {
        this.trial = trial;
        graph = trial.stage.graph();
        IntToDoubleFunction time = position -> trial.stage.total(position, cost -> cost.on(trial.cores));
        pathsTo = graph.compiled().longestPathsTo(time);
        pathsFrom = graph.compiled().longestPathsFrom(time);
    }

    List<Finding> find() {
        List<Finding> found = new ArrayList<>();
        Set<String> reasons = new HashSet<>();
        // The neighbours in a chain all say the same, so only the best cut for each cause is kept.
        likeliestEdges().stream().map(edge -> Map.entry(edge, edge(edge))).toList().stream()
                .sorted(Comparator.comparingDouble(tried -> -tried.getValue().saving()))
                .filter(tried -> reasons.add(causeOf(tried.getKey())))
                .forEach(tried -> found.add(tried.getValue()));
        byContestedThing().forEach((what, edges) -> contested(what, edges).ifPresent(found::add));
        graph.systems().stream()
                .filter(Node::isExclusive)
                .limit(MOST_TRIES)
                .forEach(system -> found.add(exclusive(system)));
        driverBound().ifPresent(found::add);
        return found;
    }

    /** Those on the longest paths, and of them those that cut their path most evenly. */
    private List<Dependency> likeliestEdges() {
        return graph.edges().stream()
                .filter(edge -> !edge.involvesExclusive())
                .sorted(Comparator.<Dependency>comparingDouble(edge -> (float) -(before(edge) + after(edge)))
                        .thenComparingDouble(edge -> -Math.min(before(edge), after(edge))))
                .limit(MOST_TRIES)
                .toList();
    }

    private static String causeOf(Dependency edge) {
        return edge.conflicts().stream().map(AccessConflict::what).sorted().collect(Collectors.joining(", "));
    }

    private double before(Dependency edge) {
        return pathsTo[edge.from().position()];
    }

    private double after(Dependency edge) {
        return pathsFrom[edge.to().position()];
    }

    private Finding edge(Dependency edge) {
        // At best, the shorter of the two chains that the edge joins runs beside the other.
        double saving = Math.min(
                savingWith(other -> !edge.joinsTheSame(other), Node::needsDriver),
                trial.shareOf(Math.min(before(edge), after(edge))));
        savingsOfEdges.put(edge, saving);
        String advice = edge.conflicts().isEmpty()
                ? "Drop that before or after, if neither needs the other to have run."
                : "Split what they share, or declare a read where no write is needed. For a component, filters that exclude each other also do."
                        + (edge.isConstrained() ? " Drop the before or after too." : "");
        return new Finding(edge + ".", "Without that edge", advice, saving, List.of(edge.then(), edge.first()));
    }

    /** The dependencies that have one cause alone, by that cause. */
    private Map<String, List<Dependency>> byContestedThing() {
        return graph.dependencies().stream()
                .filter(dependency -> soleCause(dependency) != null)
                .collect(Collectors.groupingBy(
                        dependency -> dependency.conflicts().get(0).what(), LinkedHashMap::new, Collectors.toList()));
    }

    private static @Nullable String soleCause(Dependency dependency) {
        return dependency.isConstrained()
                        || dependency.involvesExclusive()
                        || dependency.conflicts().size() > 1
                ? null
                : dependency.conflicts().get(0).what();
    }

    private Optional<Finding> contested(String what, List<Dependency> edges) {
        if (edges.size() < 2) {
            return Optional.empty();
        }
        double saving = savingWith(dependency -> !what.equals(soleCause(dependency)), Node::needsDriver);
        if (edges.stream().anyMatch(edge -> GROUP_MARGIN * savingsOfEdges.getOrDefault(edge, 0.0) >= saving)) {
            return Optional.empty();
        }
        List<String> systems = trial.names(edges.stream()
                .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                .toList());
        return Optional.of(new Finding(
                Words.quoteSome(systems) + " take turns on " + Words.plain(what) + " in " + trial.name() + ".",
                "Without those edges",
                "Let each write something of its own, and combine those in one later system.",
                Math.min(
                        saving,
                        trial.shareOf(edges.stream()
                                .mapToDouble(edge -> Math.min(before(edge), after(edge)))
                                .sum())),
                systems));
    }

    private Finding exclusive(Node system) {
        double saving = savingWith(
                dependency -> standsWithout(system, dependency), other -> other.needsDriver() && !other.equals(system));
        return new Finding(
                Words.quote(system.name()) + " is exclusive, so nothing else in " + trial.name() + " runs beside it.",
                "If the others could,",
                "Ask for queries, resources and commands instead of system.world().",
                saving,
                List.of(system.name()));
    }

    /** Whether a dependency would remain if one system were not exclusive. */
    private static boolean standsWithout(Node exclusive, Dependency dependency) {
        return dependency.isConstrained()
                || !dependency.conflicts().isEmpty()
                || (dependency.from().isExclusive() && !dependency.from().equals(exclusive))
                || (dependency.to().isExclusive() && !dependency.to().equals(exclusive));
    }

    private Optional<Finding> driverBound() {
        List<String> systems = trial.names(graph.systems().stream()
                .filter(system -> system.needsDriver() && !system.isExclusive())
                .toList());
        if (systems.size() < 2) {
            return Optional.empty();
        }
        double saving = savingWith(dependency -> true, Node::isExclusive);
        return Optional.of(new Finding(
                Words.quoteSome(systems) + " take turns on the driver thread.",
                "On any thread",
                "Move what needs the driver into one small system, and drop onDriverThread() from the rest.",
                Math.min(
                        saving,
                        trial.shareOf(graph.systems().stream()
                                .filter(system -> systems.contains(system.name()))
                                .mapToDouble(system -> trial.stage.total(system.position(), cost -> cost.on(1)))
                                .sum())),
                systems));
    }

    private double savingWith(Predicate<Dependency> kept, Predicate<Node> needsDriver) {
        JobGraph changed = graph.compile(kept, needsDriver);
        return trial.saving(trial.stage.sum(costs -> Forecast.nanos(changed, costs, trial.cores)));
    }
}
