package dev.heddle.internal.plan;

import dev.heddle.internal.text.Words;
import java.util.List;
import java.util.regex.Pattern;

/** A plan in Graphviz's DOT language: a box for each stage, a node for each system, and the reasons on the arrows. */
final class PlanDot {
    private static final String LEGEND = """
            Solid: ordered by before or after.
            Dashed: a conflict that only the order of registration decides.
            Dotted: the same, implied by other edges.
            """;

    /** More than this many pairs that are no edges would bury the edges, so they are then left undrawn in the file. */
    private static final int MOST_IMPLIED_PAIRS_DRAWN = 12;

    /** More reasons than this would bury the systems, so they then become tooltips. */
    private static final int MOST_LABELLED_EDGES = 60;

    /** Graphviz refuses a string of 16 kB, and a picture is unreadable long before. */
    private static final int LONGEST_TEXT = 240;

    private static final int LONGEST_NAME_IN_REASON = 28;

    /** A line ends at a space if it can. */
    private static final Pattern LINE = Pattern.compile("(.{1,36})(?: |$)|(.{36})");

    private final StringBuilder dot = new StringBuilder();

    private PlanDot() {}

    static String of(List<StageGraph> stages) {
        PlanDot writer = new PlanDot();
        writer.dot.append("""
digraph plan {
  graph [rankdir=LR, fontname="sans-serif", labeljust=l, labelloc=t, label=%s];
  node [shape=box, style="rounded,filled", fillcolor=aliceblue, fontname="sans-serif"];
  edge [fontname="sans-serif", fontsize=10];
""".formatted(leftAligned(stages.isEmpty() ? "The app has no systems.\n" : LEGEND)));
        // Graphviz stacks boxes from the bottom up.
        for (int index = stages.size() - 1; index >= 0; index--) {
            writer.add(stages.get(index), "s" + index + "_");
        }
        return writer.dot.append("}\n").toString();
    }

    private void add(StageGraph stage, String prefix) {
        List<Dependency> edges = stage.edges();
        List<Dependency> implied = stage.orderedByRegistration().stream()
                .filter(pair -> !pair.isEdge())
                .toList();
        boolean labelled = edges.size() <= MOST_LABELLED_EDGES;
        boolean drawsImplied = implied.size() <= MOST_IMPLIED_PAIRS_DRAWN;
        String title = Words.shortened(Words.plain(stage.stage().name()), LONGEST_TEXT) + "\n"
                + (labelled ? "" : "In an SVG, point at an arrow for its reason.\n")
                + (drawsImplied ? "" : Words.count(implied.size(), "implied pair") + " are not drawn.\n");
        dot.append("  subgraph cluster_" + prefix + " {\n    label=" + leftAligned(title) + ";\n");
        for (Node system : stage.systems()) {
            String note = system.note("\n(", ")");
            String label = wrapped(system.position() + 1 + ". " + Words.plain(system.name())) + note;
            dot.append("    " + prefix + system.position() + " [label=" + string(label) + "];\n");
        }
        for (Dependency edge : edges) {
            dot.append("    " + arrow(edge, prefix, edge.isByRegistration() ? "dashed" : "solid", labelled));
        }
        for (Dependency pair : implied) {
            dot.append(drawsImplied ? "    " : "    // ")
                    .append(arrow(pair, prefix, "dotted, color=gray50, fontcolor=gray40", labelled));
        }
        dot.append("  }\n");
    }

    private static String arrow(Dependency dependency, String prefix, String style, boolean labelled) {
        String reason = dependency.reason(name -> Words.shortened(name, LONGEST_NAME_IN_REASON));
        return prefix + dependency.from().position() + " -> " + prefix
                + dependency.to().position() + " [style=" + style + ", "
                + (labelled ? "label=" + string(wrapped(reason)) : "tooltip=" + tooltip(reason)) + "];\n";
    }

    private static String wrapped(String text) {
        return LINE.matcher(Words.shortened(text, LONGEST_TEXT))
                .replaceAll("$1$2\n")
                .stripTrailing();
    }

    /** Graphviz reads a tooltip's backslashes twice. */
    private static String tooltip(String text) {
        return string(Words.shortened(text, LONGEST_TEXT).replace("\\", "\\\\"));
    }

    private static String leftAligned(String lines) {
        return quoted(lines).replace("\n", "\\l");
    }

    private static String string(String lines) {
        return quoted(lines).replace("\n", "\\n");
    }

    /** Graphviz reads backslashes and HTML entities even in a quoted string. */
    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;") + '"';
    }
}
