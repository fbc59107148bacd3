package dev.heddle.internal.profiler.report;

import dev.heddle.internal.plan.Dependency;
import dev.heddle.internal.plan.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Places a stage's systems in a grid, each below those that it waits for, with the critical path at the left. A wide
 * layer wraps, and a long chain winds to and fro, so that the grid is never wider than a page.
 */
final class GraphLayout {
    static final int BOX_WIDTH = 136;
    static final int BOX_HEIGHT = 36;

    private static final int MOST_COLUMNS = 6;
    private static final int MOST_STRAIGHT_LAYERS = 12;
    private static final int MARGIN = 4;

    private final int[] columns;
    private final int[] rows;
    private final int gapAcross;
    private final int gapDown;

    GraphLayout(List<Node> systems, List<Dependency> edges, Set<Node> critical) {
        columns = new int[systems.size()];
        rows = new int[systems.size()];
        gapAcross = edges.isEmpty() ? 8 : 22;
        gapDown = edges.isEmpty() ? 8 : 28;
        Map<Node, List<Dependency>> waits = edges.stream().collect(Collectors.groupingBy(Dependency::to));
        List<List<Node>> layers = layersOf(systems, edges);
        int row = 0;
        int chained = 0;
        for (List<Node> layer : layers) {
            if (layer.size() == 1 && layers.size() > MOST_STRAIGHT_LAYERS) {
                int along = chained % MOST_COLUMNS;
                row += along == 0 ? 1 : 0;
                put(layer.get(0), chained / MOST_COLUMNS % 2 == 0 ? along : MOST_COLUMNS - 1 - along, row - 1);
                chained++;
                continue;
            }
            chained = 0;
            layer.sort(Comparator.<Node, Boolean>comparing(system -> !critical.contains(system))
                    .thenComparingDouble(system -> meanColumnOf(waits.getOrDefault(system, List.of()))));
            for (int index = 0; index < layer.size(); index++) {
                put(layer.get(index), index % MOST_COLUMNS, row + index / MOST_COLUMNS);
            }
            row += (layer.size() + MOST_COLUMNS - 1) / MOST_COLUMNS;
        }
    }

    private static List<List<Node>> layersOf(List<Node> systems, List<Dependency> edges) {
        int[] depths = new int[systems.size()];
        // Edges come in the order of the system that waits, so each starts from a settled depth.
        for (Dependency edge : edges) {
            int to = edge.to().position();
            depths[to] = Math.max(depths[to], depths[edge.from().position()] + 1);
        }
        Map<Integer, List<Node>> layers = new TreeMap<>();
        for (Node system : systems) {
            layers.computeIfAbsent(depths[system.position()], unused -> new ArrayList<>())
                    .add(system);
        }
        return List.copyOf(layers.values());
    }

    private double meanColumnOf(List<Dependency> waits) {
        return waits.stream()
                .mapToInt(edge -> columns[edge.from().position()])
                .average()
                .orElse(0);
    }

    private void put(Node system, int column, int row) {
        columns[system.position()] = column;
        rows[system.position()] = row;
    }

    int left(Node system) {
        return MARGIN + columns[system.position()] * (BOX_WIDTH + gapAcross);
    }

    int top(Node system) {
        return MARGIN + rows[system.position()] * (BOX_HEIGHT + gapDown);
    }

    int width() {
        return MARGIN + (Arrays.stream(columns).max().orElse(0) + 1) * (BOX_WIDTH + gapAcross);
    }

    int height() {
        return 2 * MARGIN + Arrays.stream(rows).max().orElse(0) * (BOX_HEIGHT + gapDown) + BOX_HEIGHT;
    }

    /**
     * An edge as an SVG path. One that passes rows keeps between the columns, so that it never seems to join their
     * boxes.
     */
    String pathOf(Dependency edge) {
        Node from = edge.from();
        Node to = edge.to();
        boolean isLeftward = left(to) < left(from);
        if (top(from) == top(to)) {
            return "M" + (left(from) + (isLeftward ? 0 : BOX_WIDTH)) + " " + (top(from) + BOX_HEIGHT / 2) + "H"
                    + (left(to) + (isLeftward ? BOX_WIDTH : 0));
        }
        // Slanting edges leave and land off centre, clear of the straight ones.
        int aside = Integer.signum(left(to) - left(from)) * BOX_WIDTH / 4;
        int bottom = top(from) + BOX_HEIGHT;
        if (top(to) - bottom == gapDown) {
            return "M" + (left(from) + BOX_WIDTH / 2 + aside) + " " + bottom + "L" + (left(to) + BOX_WIDTH / 2 - aside)
                    + " " + top(to);
        }
        int gutter =
                left(from) + (isLeftward ? 0 : BOX_WIDTH + gapAcross) - gapAcross / 2 + 4 * (from.position() % 3 - 1);
        return "M" + nearSide(from, gutter) + " " + bottom + "L" + gutter + " " + (bottom + gapDown / 2) + "V"
                + (top(to) - gapDown + 4) + "L" + nearSide(to, gutter) + " " + top(to);
    }

    private int nearSide(Node system, int gutter) {
        return left(system) + (gutter < left(system) ? BOX_WIDTH / 8 : BOX_WIDTH * 7 / 8);
    }
}
