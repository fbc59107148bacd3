package dev.heddle.bench.ecosystem;

/** The prey that one of them sees. That includes itself, so a flock is never empty. */
public final class Flock {
    private final Repulsion separation = new Repulsion(Rules.SEPARATION);
    private int members;
    private float sumOffsetX;
    private float sumOffsetY;
    private float sumDx;
    private float sumDy;

    Flock() {}

    public static Flock around(Grid prey, float x, float y) {
        Flock flock = new Flock();
        prey.visitNear(
                x,
                y,
                Rules.SIGHT,
                (slot, offsetX, offsetY, distanceSquared) ->
                        flock.add(offsetX, offsetY, distanceSquared, prey.dx[slot], prey.dy[slot]));
        return flock;
    }

    void add(float offsetX, float offsetY, float distanceSquared, float dx, float dy) {
        members++;
        sumOffsetX += offsetX;
        sumOffsetY += offsetY;
        sumDx += dx;
        sumDy += dy;
        if (distanceSquared < Rules.PERSONAL_SPACE * Rules.PERSONAL_SPACE) {
            separation.add(offsetX, offsetY, distanceSquared);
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
