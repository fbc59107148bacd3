package dev.heddle.bench.ecosystem;

/** A push away from each animal seen, stronger from those that are closer. */
final class Repulsion implements Grid.Visitor {
    int seen;
    float x;
    float y;

    @Override
    public void visit(int slot, float offsetX, float offsetY, float distanceSquared) {
        float strength = 1 / (distanceSquared + Rules.SOFTENING);
        seen++;
        x -= offsetX * strength;
        y -= offsetY * strength;
    }
}
