package dev.heddle.bench.ecosystem;

/** The closest prey that a predator sees, if any. */
public final class Nearest implements Grid.Visitor {
    private static final int NOBODY = -1;

    private final Grid grid;
    private int slot = NOBODY;
    private float offsetX;
    private float offsetY;
    private float distanceSquared = Float.POSITIVE_INFINITY;

    private Nearest(Grid grid) {
        this.grid = grid;
    }

    public static Nearest among(Grid prey, float x, float y) {
        Nearest nearest = new Nearest(prey);
        prey.visitNear(x, y, Rules.SIGHT, nearest);
        return nearest;
    }

    @Override
    public void visit(int slot, float offsetX, float offsetY, float distanceSquared) {
        if (distanceSquared < this.distanceSquared) {
            this.slot = slot;
            this.offsetX = offsetX;
            this.offsetY = offsetY;
            this.distanceSquared = distanceSquared;
        }
    }

    public boolean inSight() {
        return slot != NOBODY;
    }

    public boolean inReach() {
        return distanceSquared < Rules.REACH * Rules.REACH;
    }

    /** The number that the prey was given in {@link Grid#place}. */
    public long entity() {
        return grid.entityBits[slot];
    }

    public float pullX() {
        return pull() * offsetX;
    }

    public float pullY() {
        return pull() * offsetY;
    }

    private float pull() {
        return Rules.PURSUIT / (float) Math.sqrt(distanceSquared);
    }
}
