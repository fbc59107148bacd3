package dev.heddle.bench.jmh.loops;

import static dev.heddle.bench.jmh.loops.Walker.FIELD;

import dev.heddle.bench.jmh.loops.Walker.Build;
import dev.heddle.bench.jmh.loops.Walker.Pace;
import dev.heddle.bench.jmh.loops.Walker.Place;
import dev.heddle.bench.jmh.loops.Walker.Stamina;
import dev.heddle.bench.jmh.loops.Walker.Waypoint;
import org.openjdk.jmh.annotations.CompilerControl;

/** The large body on mutable objects, and the constants and helpers that it shares with the form on records. */
final class Walking {
    /** A waypoint that is nearer than this has been reached. */
    static final float ARRIVAL = 2;

    static final float DRAG = 0.9f;
    static final float RESTING_PACE = 0.25f;
    static final float RECOVERY = 0.05f;

    private Walking() {}

    /** One frame. It is inlined by force, so that each peer runs as if the body were written out in its loop. */
    @CompilerControl(CompilerControl.Mode.INLINE)
    static void step(Place p, Pace v, Waypoint goal, Stamina s, Build b) {
        float toX = goal.x - p.x;
        float toY = goal.y - p.y;
        float distance = length(toX, toY);
        if (distance < ARRIVAL) {
            goal.x = nextStop(goal.x, b.stride);
            goal.y = nextStop(goal.y, FIELD - b.stride);
        }
        float pull = b.agility / (distance + 1);
        float dx = v.dx * DRAG + toX * pull;
        float dy = v.dy * DRAG + toY * pull;
        float speed = length(dx, dy);
        float limit = s.resting ? b.topSpeed * RESTING_PACE : b.topSpeed;
        if (speed > limit) {
            float brake = limit / speed;
            dx *= brake;
            dy *= brake;
            speed = limit;
        }
        float x = p.x + dx;
        float y = p.y + dy;
        if (isOutside(x)) {
            x = clamp(x, FIELD);
            dx = -dx;
        }
        if (isOutside(y)) {
            y = clamp(y, FIELD);
            dy = -dy;
        }
        float level = s.resting ? s.level + RECOVERY : s.level - effort(speed);
        boolean resting = s.resting ? level < 1 : level <= 0;
        p.x = x;
        p.y = y;
        v.dx = dx;
        v.dy = dy;
        s.level = clamp(level, 1);
        s.resting = resting;
    }

    static float length(float x, float y) {
        return (float) Math.sqrt(x * x + y * y);
    }

    static boolean isOutside(float coordinate) {
        return coordinate < 0 || coordinate > FIELD;
    }

    static float clamp(float value, float highest) {
        return Math.max(0, Math.min(value, highest));
    }

    /** A coordinate of the next waypoint. */
    static float nextStop(float coordinate, float stride) {
        float next = coordinate + stride;
        return next > FIELD ? next - FIELD : next;
    }

    /** The stamina that a frame at this speed takes. */
    static float effort(float speed) {
        return 0.002f + 0.003f * speed * speed;
    }
}
