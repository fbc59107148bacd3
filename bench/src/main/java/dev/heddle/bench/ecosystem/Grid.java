package dev.heddle.bench.ecosystem;

import java.util.Arrays;

/**
 * The peers' hand-written copy of one species, sorted by cell, so that a search for neighbours reads a few short runs
 * of flat arrays.
 *
 * <p>It is rebuilt by counting sort: {@link #clear}, {@link #count} each animal, {@link #allot}, {@link #place} each.
 */
public final class Grid {
    final Terrain terrain;

    /** Each cell's first slot, and then the total. While placing, it counts down from the cell's end. */
    private final int[] starts;

    float[] x = {};
    float[] y = {};
    float[] dx = {};
    float[] dy = {};
    long[] entityBits = {};

    Grid(Terrain terrain) {
        this.terrain = terrain;
        starts = new int[terrain.cells() + 1];
    }

    int start(int cell) {
        return starts[cell];
    }

    int end(int cell) {
        return starts[cell + 1];
    }

    int occupants(int cell) {
        return end(cell) - start(cell);
    }

    public void clear() {
        Arrays.fill(starts, 0);
    }

    public void count(float atX, float atY) {
        starts[terrain.cellAt(atX, atY)]++;
    }

    public void allot() {
        int total = 0;
        for (int cell = 0; cell < starts.length; cell++) {
            total += starts[cell];
            starts[cell] = total;
        }
        if (total > x.length) {
            int capacity = total + total / 4;
            x = new float[capacity];
            y = new float[capacity];
            dx = new float[capacity];
            dy = new float[capacity];
            entityBits = new long[capacity];
        }
    }

    /** The entity is any number by which its engine can find the animal again. */
    public void place(long entity, float atX, float atY, float velocityX, float velocityY) {
        int slot = --starts[terrain.cellAt(atX, atY)];
        x[slot] = atX;
        y[slot] = atY;
        dx[slot] = velocityX;
        dy[slot] = velocityY;
        entityBits[slot] = entity;
    }

    /** Shows the visitor each animal within a distance, at most {@link Rules#SIGHT}, of a point: one on it too. */
    void visitNear(float atX, float atY, float distance, Visitor visitor) {
        int lastLine = terrain.band(atY) + 1;
        int lastColumn = terrain.band(atX) + 1;
        for (int line = lastLine - 2; line <= lastLine; line++) {
            float originY = atY - terrain.shift(line);
            for (int column = lastColumn - 2; column <= lastColumn; column++) {
                float originX = atX - terrain.shift(column);
                int cell = terrain.wrappedCell(column, line);
                for (int slot = start(cell), end = end(cell); slot < end; slot++) {
                    float offsetX = x[slot] - originX;
                    float offsetY = y[slot] - originY;
                    float distanceSquared = offsetX * offsetX + offsetY * offsetY;
                    if (distanceSquared < distance * distance) {
                        visitor.visit(slot, offsetX, offsetY, distanceSquared);
                    }
                }
            }
        }
    }

    /** Sums up what one animal sees. Offsets point from that animal to the one in the slot. */
    interface Visitor {
        void visit(int slot, float offsetX, float offsetY, float distanceSquared);
    }
}
