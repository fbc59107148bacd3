package dev.heddle.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import dev.heddle.profile.Plan;
import java.util.List;
import java.util.stream.Collectors;

/** The one implementation of {@link Plan}. */
public record AppPlan(List<StageGraph> graphs) implements Plan {
    /** A stage's place among the graphs. */
    public int indexOf(Stage stage) {
        int index = stages().indexOf(requireNonNull(stage, "The stage is null."));
        if (index < 0) {
            throw new IllegalArgumentException(
                    "The app has no system in the stage " + stage + ". Use one of " + stages() + ".");
        }
        return index;
    }

    @Override
    public List<Stage> stages() {
        return graphs.stream().map(StageGraph::stage).toList();
    }

    @Override
    public List<String> order(Stage stage) {
        return graphs.get(indexOf(stage)).systems().stream().map(Node::name).toList();
    }

    @Override
    public List<Edge> edges(Stage stage) {
        return List.copyOf(graphs.get(indexOf(stage)).edges());
    }

    @Override
    public List<Edge> orderedByRegistration(Stage stage) {
        return List.copyOf(graphs.get(indexOf(stage)).orderedByRegistration());
    }

    @Override
    public String toText() {
        return graphs.isEmpty()
                ? "The app has no systems.\n"
                : graphs.stream().map(StageGraph::toText).collect(Collectors.joining("\n"));
    }

    @Override
    public String toDot() {
        return PlanDot.of(graphs);
    }

    @Override
    public String toString() {
        return toText();
    }
}
