package dev.heddle.bench.ecosystem;

/** The resource that gives the world's shape: a square of cells whose opposite edges meet. */
public record Terrain(int cellsPerSide) {
    static Terrain forFounders(int founders) {
        int cellsPerSide = (int) Math.round(Math.sqrt((double) founders / Rules.FOUNDERS_PER_CELL));
        return new Terrain(Math.max(Rules.MIN_CELLS_PER_SIDE, cellsPerSide));
    }

    int cells() {
        return cellsPerSide * cellsPerSide;
    }

    float side() {
        return cellsPerSide * Rules.SIGHT;
    }

    /** The column of an x, or the line of a y. */
    int band(float coordinate) {
        return (int) (coordinate / Rules.SIGHT);
    }

    int cellAt(float x, float y) {
        return band(y) * cellsPerSide + band(x);
    }

    /** The cell at a column and line that may each be one past an edge. */
    int wrappedCell(int column, int line) {
        return wrapBand(line) * cellsPerSide + wrapBand(column);
    }

    /** What to add to a coordinate in a band that may be one past an edge, to see it from this side of that edge. */
    float shift(int band) {
        return (band - wrapBand(band)) * Rules.SIGHT;
    }

    /** Brings a coordinate that has crossed an edge back into the world. */
    public float wrap(float coordinate) {
        float side = side();
        float raised = coordinate < 0 ? coordinate + side : coordinate;
        // Tested second, because adding the side to a tiny negative number rounds to the side itself.
        return raised >= side ? raised - side : raised;
    }

    private int wrapBand(int band) {
        if (band < 0) {
            return cellsPerSide - 1;
        }
        return band == cellsPerSide ? 0 : band;
    }
}
