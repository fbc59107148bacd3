package dev.heddle.bench.ecosystem;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The resource that holds how much grass stands in each cell. */
public final class Grass {
    private final float[] amounts;

    /** Takes over what {@link #amounts} gave, for a snapshot. */
    Grass(float[] amounts) {
        this.amounts = amounts;
    }

    Grass(Terrain terrain) {
        amounts = new float[terrain.cells()];
        Arrays.fill(amounts, Rules.GRASS_AT_START);
    }

    float[] amounts() {
        return amounts;
    }

    /** The prey in a cell get a mouthful each, or equal shares if there is not enough. The sated waste theirs. */
    public float energyAfterGrazing(float energy, float x, float y, Grid prey) {
        int cell = prey.terrain.cellAt(x, y);
        return energyAfterGrazing(energy, cell, prey.occupants(cell));
    }

    float energyAfterGrazing(float energy, int cell, int mouths) {
        float share = Math.min(Rules.MOUTHFUL, amounts[cell] / mouths);
        return Math.min(Rules.SATED_ENERGY, energy + share);
    }

    /** Each cell's grass as a part of the most that it can hold. */
    float[] lushness() {
        float[] parts = new float[amounts.length];
        for (int cell = 0; cell < parts.length; cell++) {
            parts[cell] = amounts[cell] / Rules.GRASS_LIMIT;
        }
        return parts;
    }

    /** Each cell loses what was grazed, and grows as the weather and the season allow. */
    void regrow(IntUnaryOperator mouthsIn, Weather weather, Climate climate) {
        float growth = Rules.GRASS_GROWTH * weather.growth() * climate.growth();
        for (int cell = 0; cell < amounts.length; cell++) {
            float left = Math.max(0, amounts[cell] - Rules.MOUTHFUL * mouthsIn.applyAsInt(cell));
            amounts[cell] = Math.min(Rules.GRASS_LIMIT, left + growth);
        }
    }
}
