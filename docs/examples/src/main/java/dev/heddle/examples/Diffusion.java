package dev.heddle.examples;

import dev.heddle.ParallelFor;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;

/** A parallel loop that is not over rows. */
final class Diffusion {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Heat(float[][] lines) {}

    private Diffusion() {}

    static Runnable diffuse(SystemSetup system) {
        WriteResource<Heat> heat = system.writeResource(Heat.class);
        ParallelFor parallel = system.parallelFor();
        return () -> {
            float[][] old = heat.get().lines();
            float[][] next = new float[old.length][];
            parallel.run(old.length, line -> next[line] = blurred(old, line));
            heat.set(new Heat(next));
        };
    }

    /** The mean of each cell's four neighbours, in a field that wraps round. */
    private static float[] blurred(float[][] field, int line) {
        float[] above = field[Math.floorMod(line - 1, field.length)];
        float[] below = field[(line + 1) % field.length];
        float[] own = field[line];
        float[] means = new float[own.length];
        for (int x = 0; x < own.length; x++) {
            means[x] = (above[x] + below[x] + own[Math.floorMod(x - 1, own.length)] + own[(x + 1) % own.length]) / 4;
        }
        return means;
    }
}
