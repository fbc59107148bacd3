package dev.heddle.internal.plan;

import dev.heddle.internal.text.Words;
import java.util.List;

/** A plan in Graphviz's DOT language: a box for each stage, a node for each system, and the reasons on the arrows. */
final class PlanDot {
    /** More than this many pairs that are no edges would bury the edges, so they are then left undrawn in the file. */
    private static final int MOST_IMPLIED_PAIRS_DRAWN = 12;

    private static final int LABEL_WIDTH = 32;

    private final StringBuilder dot = new StringBuilder();

    private PlanDot() {}

    static String of(List<StageGraph> stages) {
        PlanDot writer = new PlanDot();
        writer.dot.append("""
digraph plan {
  graph [rankdir=LR, fontname="sans-serif", labeljust=l, labelloc=t, label="Solid: ordered by before or after. Dashed: a conflict that only the order of registration decides. Dotted: the same, implied by other edges."];
  node [shape=box, style=rounded, fontname="sans-serif"];
  edge [fontname="sans-serif", fontsize=10];
""");
        // Graphviz stacks boxes from the bottom up.
        for (int index = stages.size() - 1; index >= 0; index--) {
            writer.add(stages.get(index), "s" + index + "_");
        }
        return writer.dot.append("}\n").toString();
    }

    private void add(StageGraph stage, String prefix) {
        dot.append("  subgraph cluster_" + prefix + " {\n    label="
                + string(Words.plain(stage.stage().name())) + ";\n");
        for (Node system : stage.systems()) {
            String note = system.isExclusive() ? "\nexclusive" : system.needsDriver() ? "\non the driver" : "";
            String label = system.position() + 1 + ". " + Words.plain(system.name()) + note;
            dot.append("    " + prefix + system.position() + " [label=" + string(label) + "];\n");
        }
        for (Dependency edge : stage.edges()) {
            dot.append("    " + arrow(edge, prefix, edge.isByRegistration() ? "style=dashed" : "style=solid"));
        }
        List<Dependency> implied = stage.orderedByRegistration().stream()
                .filter(pair -> !pair.isEdge())
                .toList();
        String start = implied.size() > MOST_IMPLIED_PAIRS_DRAWN ? "    // " : "    ";
        implied.forEach(
                pair -> dot.append(start).append(arrow(pair, prefix, "style=dotted, color=gray50, fontcolor=gray40")));
        dot.append("  }\n");
    }

    private static String arrow(Dependency dependency, String prefix, String style) {
        return prefix + dependency.from().position() + " -> " + prefix
                + dependency.to().position() + " [" + style + ", label=" + string(wrapped(dependency.reason()))
                + "];\n";
    }

    private static String wrapped(String text) {
        return text.replaceAll("(.{" + LABEL_WIDTH + ",}?) ", "$1\n");
    }

    /** Graphviz reads backslashes and HTML entities even in a quoted string. */
    private static String string(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("&", "&amp;")
                        .replace("\n", "\\n")
                + '"';
    }
}
