package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import dev.heddle.internal.text.Names;
import dev.heddle.scheduler.CycleException;
import dev.heddle.scheduler.JobGraph;
import dev.heddle.scheduler.OrderConstraints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the names in {@code before} and {@code after} into each stage's graph, and explains those that cannot work. */
final class Ordering {
    private final List<Stage> frameOrder;
    private final Set<String> declaredSets;
    private final Map<String, List<SystemNode>> byName = new LinkedHashMap<>();

    Ordering(List<SystemNode> systems, Set<String> declaredSets, List<Stage> frameOrder) {
        this.frameOrder = frameOrder;
        this.declaredSets = declaredSets;
        Map<String, List<SystemNode>> sets = new LinkedHashMap<>();
        declaredSets.forEach(set -> sets.put(set, new ArrayList<>()));
        for (SystemNode system : systems) {
            byName.put(system.setup.name(), List.of(system));
            system.setup.sets.forEach(
                    set -> sets.computeIfAbsent(set, name -> new ArrayList<>()).add(system));
        }
        sets.forEach((set, members) -> {
            if (byName.put(set, members) != null) {
                throw new IllegalStateException("'" + set + "' names both a system and a set. Rename one of them.");
            }
        });
    }

    /** The graph of one stage's systems, whose jobs are numbered as in the list. */
    JobGraph graphOf(List<SystemNode> systems) {
        Map<SystemNode, Integer> jobs = new HashMap<>();
        systems.forEach(system -> jobs.put(system, jobs.size()));
        OrderConstraints constraints = new OrderConstraints(systems.size());
        for (SystemNode system : systems) {
            int job = requireNonNull(jobs.get(system));
            for (String name : system.setup.after) {
                resolve(system, name, true).forEach(other -> constraints.add(requireNonNull(jobs.get(other)), job));
            }
            for (String name : system.setup.before) {
                if (declaredSets.contains(name)) {
                    // Those on the two sides of a set keep their order even while it is empty.
                    systems.stream()
                            .filter(other -> other.setup.after.contains(name))
                            .forEach(other -> constraints.add(job, requireNonNull(jobs.get(other))));
                }
                resolve(system, name, false).forEach(other -> constraints.add(job, requireNonNull(jobs.get(other))));
            }
        }
        try {
            return new JobGraph(
                    constraints,
                    (job, other) -> systems.get(job).setup.access.conflictsWith(systems.get(other).setup.access),
                    job -> systems.get(job).setup.needsDriver());
        } catch (CycleException cycle) {
            String path = cycle.path().stream()
                    .map(job -> "'" + systems.get(job).setup.name() + "'")
                    .collect(Collectors.joining(" -> "));
            throw new IllegalStateException("The systems of " + systems.get(0).stage + " form an ordering cycle, each"
                    + " before the next: " + path + ". Remove one of those before or after constraints.");
        }
    }

    /** The systems of the same stage that a name stands for. */
    private List<SystemNode> resolve(SystemNode system, String name, boolean after) {
        String wish = system.setup.context.subject() + " is to run " + (after ? "after '" : "before '") + name + "'";
        List<SystemNode> named = byName.get(name);
        if (named == null) {
            throw new IllegalStateException(
                    wish + ", but no system or set has that name." + Names.suggestion(name, byName.keySet())
                            + " Correct the name, add what it refers to, or declare a set that may be empty with addSet.");
        }
        int own = frameOrder.indexOf(system.stage);
        // An on-demand stage, at -1, has no place that a constraint could contradict.
        if (own >= 0
                && !named.isEmpty()
                && named.stream()
                        .mapToInt(other -> frameOrder.indexOf(other.stage))
                        .allMatch(at -> at >= 0 && (after ? at > own : at < own))) {
            throw new IllegalStateException(wish + ", but it is in " + system.stage + " and '" + name + "' is in "
                    + named.get(0).stage + ". Move one of them, or remove the constraint.");
        }
        return named.stream().filter(other -> other.stage.equals(system.stage)).toList();
    }
}
