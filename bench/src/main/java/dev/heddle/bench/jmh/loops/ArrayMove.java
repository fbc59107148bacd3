package dev.heddle.bench.jmh.loops;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The limit: six plain arrays. */
public class ArrayMove extends MoveState {
    private float[][] columns = {};

    @Override
    void populate() {
        columns = new float[6][entities];
        Arrays.fill(columns[3], DX);
        Arrays.fill(columns[4], DY);
        Arrays.fill(columns[5], DZ);
    }

    @Override
    void runFrame() {
        float[] x = columns[0];
        float[] y = columns[1];
        float[] z = columns[2];
        float[] dx = columns[3];
        float[] dy = columns[4];
        float[] dz = columns[5];
        for (int index = 0; index < x.length; index++) {
            x[index] += dx[index];
            y[index] += dy[index];
            z[index] += dz[index];
        }
    }

    @Override
    long countAt(float x, float y, float z) {
        return IntStream.range(0, entities)
                .filter(index -> columns[0][index] == x && columns[1][index] == y && columns[2][index] == z)
                .count();
    }
}
