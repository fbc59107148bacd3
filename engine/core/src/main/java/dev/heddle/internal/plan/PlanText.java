package dev.heddle.internal.plan;

import dev.heddle.internal.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A plan for a terminal. */
final class PlanText {
    private PlanText() {}

    static String of(List<StageGraph> stages) {
        return stages.isEmpty()
                ? "The app has no systems.\n"
                : stages.stream().map(PlanText::of).collect(Collectors.joining("\n"));
    }

    private static String of(StageGraph stage) {
        StringBuilder text = new StringBuilder(Words.plain(stage.stage().name())).append('\n');
        Map<Node, List<Dependency>> edges = stage.edges().stream().collect(Collectors.groupingBy(Dependency::to));
        for (Node system : stage.systems()) {
            String note = system.note(" (", ")");
            text.append(
                    String.format(Locale.ROOT, "%4d. %s%s\n", system.position() + 1, Words.quote(system.name()), note));
            for (Dependency edge : edges.getOrDefault(system, List.of())) {
                text.append("        waits for " + Words.quote(edge.first()) + ": " + edge.reason() + "\n");
            }
        }
        List<Dependency> unordered = stage.orderedByRegistration();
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
