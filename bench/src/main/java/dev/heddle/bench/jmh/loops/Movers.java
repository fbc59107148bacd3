package dev.heddle.bench.jmh.loops;

/** Position and velocity as objects that are changed in place. */
public final class Movers {
    public static final class Position extends MutableComponent {
        float x;
        float y;
        float z;

        void add(Velocity velocity) {
            x += velocity.dx;
            y += velocity.dy;
            z += velocity.dz;
        }

        boolean isAt(float x, float y, float z) {
            return this.x == x && this.y == y && this.z == z;
        }
    }

    public static final class Velocity extends MutableComponent {
        float dx = MoveState.DX;
        float dy = MoveState.DY;
        float dz = MoveState.DZ;
    }

    private Movers() {}
}
