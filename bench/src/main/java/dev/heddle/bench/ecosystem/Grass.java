package dev.heddle.bench.ecosystem;

import java.util.Arrays;

/** The resource that holds how much grass stands in each cell. */
final class Grass {
    final float[] amounts;

    Grass(Terrain terrain) {
        amounts = new float[terrain.cells()];
        Arrays.fill(amounts, Rules.GRASS_AT_START);
    }
}
