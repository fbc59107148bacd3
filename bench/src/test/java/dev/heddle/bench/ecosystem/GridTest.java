package dev.heddle.bench.ecosystem;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GridTest {
    private final Terrain terrain = new Terrain(4);

    @Test
    void seesAcrossTheEdgesAndNoFurtherThanAsked() {
        float far = terrain.side() - 1;
        float[][] points = {{far, far}, {1, 1}, {1, 7}, {16, 16}};
        Grid grid = new Grid(terrain);
        for (float[] point : points) {
            grid.count(point[0], point[1]);
        }
        grid.allot();
        for (int i = 0; i < points.length; i++) {
            grid.place(i, points[i][0], points[i][1], 0, 0);
        }

        List<String> seen = new ArrayList<>();
        grid.visitNear(
                1, 1, 5, (slot, x, y, distanceSquared) -> seen.add(grid.entityBits[slot] + " at " + x + "," + y));

        assertThat(seen).containsExactly("0 at -2.0,-2.0", "1 at 0.0,0.0");
    }

    @Test
    void aPointJustOverAnEdgeLandsInACell() {
        float wrapped = terrain.wrap(-Float.MIN_VALUE);

        assertThat(terrain.cellAt(wrapped, wrapped)).isBetween(0, terrain.cells() - 1);
    }
}
