package dev.heddle.bench.ecosystem;

/** A push away from each animal seen, stronger from those that are closer. */
public final class Repulsion implements Grid.Visitor {
    private final float weight;
    private int seen;
    private float x;
    private float y;

    Repulsion(float weight) {
        this.weight = weight;
    }

    /** What prey at a point feel from the predators that have come close. */
    public static Repulsion ofThreats(Grid predators, float x, float y) {
        Repulsion threats = new Repulsion(Rules.FEAR);
        predators.visitNear(x, y, Rules.PANIC_DISTANCE, threats);
        return threats;
    }

    /** What a predator at a point feels from the others. */
    public static Repulsion ofRivals(Grid predators, float x, float y) {
        Repulsion rivals = new Repulsion(Rules.RIVAL_AVOIDANCE);
        predators.visitNear(x, y, Rules.SIGHT, rivals);
        return rivals;
    }

    @Override
    public void visit(int slot, float offsetX, float offsetY, float distanceSquared) {
        add(offsetX, offsetY, distanceSquared);
    }

    void add(float offsetX, float offsetY, float distanceSquared) {
        float strength = 1 / (distanceSquared + Rules.SOFTENING);
        seen++;
        x -= offsetX * strength;
        y -= offsetY * strength;
    }

    public float pushX() {
        return weight * x;
    }

    public float pushY() {
        return weight * y;
    }

    /** How many others an animal saw among its own species, where it has seen itself too. */
    public int neighbours() {
        return seen - 1;
    }
}
