package dev.heddle.internal.profiler.report;

import dev.heddle.internal.plan.Dependency;
import dev.heddle.internal.plan.Node;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.analysis.StageModel;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Each stage's graph, with its critical path marked and the reason for each edge. */
final class GraphSection {
    private static final int MOST_EDGES = 1_500;

    /** With more edges than this, those off the critical path are faint until one of their systems is picked. */
    private static final int MOST_BOLD_EDGES = 60;

    private static final int LABEL_LETTERS = 20;

    /** Where Chinese, Japanese and Korean letters begin. */
    private static final int FIRST_WIDE_LETTER = 0x2E80;

    private final Markup page;
    private final StageModel stage;
    private final List<Dependency> edges;
    private final Set<Node> critical;
    private final GraphLayout layout;

    private GraphSection(Markup page, StageModel stage) {
        this.page = page;
        this.stage = stage;
        edges = stage.graph().edges();
        critical = Set.copyOf(stage.criticalPath());
        layout = new GraphLayout(stage.graph().systems(), edges, critical);
    }

    static void write(Markup page, Measurements measured) {
        page.section("graphs", "Who waits for whom")
                .open("ul", "class", "legend")
                .key("line critical", "critical path")
                .key("line", "ordered by before or after")
                .key("line registration", "a conflict that only registration orders")
                .close()
                .close();
        page.hint(
                measured.stages().isEmpty()
                        ? "The app has no systems."
                        : "The costliest stage is first, and those under 1% of the frame are folded. An arrow points at the system that waits: hover over it for the reason, or click a system for all of its own. Times are means of a run.");
        writeArrowheads(page);
        page.div("graphs");
        measured.stages().stream()
                .sorted(Comparator.comparing(StageModel::figures, Comparator.comparing(Figures::total))
                        .reversed())
                .forEach(stage -> new GraphSection(page, stage).writeStage(measured));
        page.close().close();
    }

    private static void writeArrowheads(Markup page) {
        page.open("svg", "class", "definitions");
        for (String id : List.of("arrow", "critical-arrow")) {
            page.open("marker", "id", id, "markerUnits", "userSpaceOnUse", "markerWidth", 9, "markerHeight", 10)
                    .with("refX", 8, "refY", 5, "orient", "auto")
                    .element("path", "", "d", "M0 0L9 5L0 10z")
                    .close();
        }
        page.close();
    }

    private void writeStage(Measurements measured) {
        Figures figures = stage.figures();
        String cost = figures.runs() == 0
                ? "did not run"
                : measured.aFrame((double) figures.total().toNanos());
        boolean matters = figures.total().compareTo(measured.frames().total().dividedBy(100)) >= 0;
        page.open("details", "class", "graph");
        if (matters) {
            page.with("open", "");
        }
        page.open("summary").element("strong", figures.name()).text(" " + cost).close();
        if (figures.parts().size() > 1 && !critical.isEmpty()) {
            double nanos = stage.criticalPath().stream()
                    .mapToDouble(system -> stage.measuredNanos(system.position()))
                    .sum();
            page.hint("Critical path: " + critical.size() + " of "
                    + figures.parts().size() + " systems, " + measured.aFrame(nanos) + ".");
        }
        if (edges.size() > MOST_EDGES) {
            page.note("Only " + Words.number(MOST_EDGES) + " of " + Words.count(edges.size(), "edge")
                    + " are drawn, those of the critical path among them. app.plan().toText() lists them all.");
        }
        page.div("drawing")
                .open("svg", "class", edges.size() > MOST_BOLD_EDGES ? "dense" : "")
                .with(
                        "viewBox",
                        "0 0 " + layout.width() + " " + layout.height(),
                        "style",
                        "--width:" + layout.width() + "px");
        // The critical edges are last, so that they are on top and never left out.
        edges.stream()
                .sorted(Comparator.comparing(this::isCritical))
                .skip(Math.max(0, edges.size() - MOST_EDGES))
                .forEach(this::writeEdge);
        stage.graph().systems().forEach(this::writeSystem);
        page.close().close().element("ul", "", "class", "reasons").close();
    }

    private boolean isCritical(Dependency edge) {
        return critical.contains(edge.from()) && critical.contains(edge.to());
    }

    private void writeEdge(Dependency edge) {
        String path = layout.pathOf(edge);
        page.open(
                        "g",
                        "class",
                        "edge" + (isCritical(edge) ? " critical" : "")
                                + (edge.isByRegistration() ? " registration" : ""))
                .with("data-from", edge.from().position(), "data-to", edge.to().position())
                .with("data-tip", edge + (edge.isByRegistration() ? ". Only registration decides their order." : "."))
                .element("path", "", "d", path)
                .element("path", "", "class", "reach", "d", path)
                .close();
    }

    private void writeSystem(Node system) {
        long runs = stage.figuresOf(system.position()).runs();
        String time = runs == 0 ? "did not run" : Words.time(stage.measuredNanos(system.position()) / runs);
        String kind = system.note(", ", "");
        boolean isCritical = critical.contains(system);
        page.open("g", "class", isCritical ? "node critical" : "node")
                .with("transform", "translate(" + layout.left(system) + " " + layout.top(system) + ")")
                .with("tabindex", 0, "data-position", system.position())
                .with(
                        "data-tip",
                        Words.quote(system.name()) + ": " + time + kind + (isCritical ? ", on the critical path" : ""))
                .element("rect", "", "width", GraphLayout.BOX_WIDTH, "height", GraphLayout.BOX_HEIGHT, "rx", 4);
        writeLabel(Words.shortened(Words.plain(system.name()), LABEL_LETTERS), "name", 15);
        writeLabel(time + kind, "cost", 29);
        page.close();
    }

    /** The reader's font is unknown, so a label that might not fit is given the box's width. */
    private void writeLabel(String label, String cssClass, int baseline) {
        page.open("text", "class", cssClass, "x", GraphLayout.BOX_WIDTH / 2, "y", baseline);
        if (label.codePoints()
                        .map(letter -> letter >= FIRST_WIDE_LETTER ? 2 : 1)
                        .sum()
                >= LABEL_LETTERS) {
            page.with("textLength", GraphLayout.BOX_WIDTH - 10, "lengthAdjust", "spacingAndGlyphs");
        }
        page.text(label).close();
    }
}
