package dev.heddle.bench.ecosystem;

/** The prey that one of them sees. That includes itself, so a flock is never empty. */
public final class Flock implements Grid.Visitor {
    private final Grid grid;
    private final Repulsion separation = new Repulsion(Rules.SEPARATION);
    private int members;
    private float sumOffsetX;
    private float sumOffsetY;
    private float sumDx;
    private float sumDy;

    private Flock(Grid grid) {
        this.grid = grid;
    }

    public static Flock around(Grid prey, float x, float y) {
        Flock flock = new Flock(prey);
        prey.visitNear(x, y, Rules.SIGHT, flock);
        return flock;
    }

    @Override
    public void visit(int slot, float offsetX, float offsetY, float distanceSquared) {
        members++;
        sumOffsetX += offsetX;
        sumOffsetY += offsetY;
        sumDx += grid.dx[slot];
        sumDy += grid.dy[slot];
        if (distanceSquared < Rules.PERSONAL_SPACE * Rules.PERSONAL_SPACE) {
            separation.visit(slot, offsetX, offsetY, distanceSquared);
        }
    }

    public float steerX(float ownDx) {
        return blend(sumOffsetX, sumDx, ownDx, separation.pushX());
    }

    public float steerY(float ownDy) {
        return blend(sumOffsetY, sumDy, ownDy, separation.pushY());
    }

    public int neighbours() {
        return members - 1;
    }

    private float blend(float sumOffset, float sumVelocity, float ownVelocity, float push) {
        return Rules.COHESION * sumOffset / members + Rules.ALIGNMENT * (sumVelocity / members - ownVelocity) + push;
    }
}
