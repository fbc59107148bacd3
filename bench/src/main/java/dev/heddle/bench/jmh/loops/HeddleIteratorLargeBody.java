package dev.heddle.bench.jmh.loops;

import static dev.heddle.bench.jmh.loops.Walker.FIELD;
import static dev.heddle.bench.jmh.loops.Walking.ARRIVAL;
import static dev.heddle.bench.jmh.loops.Walking.DRAG;
import static dev.heddle.bench.jmh.loops.Walking.RECOVERY;
import static dev.heddle.bench.jmh.loops.Walking.RESTING_PACE;
import static dev.heddle.bench.jmh.loops.Walking.clamp;
import static dev.heddle.bench.jmh.loops.Walking.effort;
import static dev.heddle.bench.jmh.loops.Walking.isOutside;
import static dev.heddle.bench.jmh.loops.Walking.length;
import static dev.heddle.bench.jmh.loops.Walking.nextStop;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;

/**
 * The same body inside a {@code for} statement. It is repeated because sharing it would put a call back in the loop.
 */
public class HeddleIteratorLargeBody extends HeddleLargeBody {
    @Override
    Runnable walk(SystemSetup system) {
        Query walkers = system.query();
        Write<Place> place = walkers.write(Place.class);
        Write<Pace> pace = walkers.write(Pace.class);
        Write<Waypoint> waypoint = walkers.write(Waypoint.class);
        Write<Stamina> stamina = walkers.write(Stamina.class);
        Read<Build> build = walkers.read(Build.class);
        return () -> {
            for (Row row : walkers) {
                Place p = place.get(row);
                Pace v = pace.get(row);
                Waypoint goal = waypoint.get(row);
                Stamina s = stamina.get(row);
                Build b = build.get(row);
                float toX = goal.x() - p.x();
                float toY = goal.y() - p.y();
                float distance = length(toX, toY);
                if (distance < ARRIVAL) {
                    waypoint.set(
                            row, new Waypoint(nextStop(goal.x(), b.stride()), nextStop(goal.y(), FIELD - b.stride())));
                }
                float pull = b.agility() / (distance + 1);
                float dx = v.dx() * DRAG + toX * pull;
                float dy = v.dy() * DRAG + toY * pull;
                float speed = length(dx, dy);
                float limit = s.resting() ? b.topSpeed() * RESTING_PACE : b.topSpeed();
                if (speed > limit) {
                    float brake = limit / speed;
                    dx *= brake;
                    dy *= brake;
                    speed = limit;
                }
                float x = p.x() + dx;
                float y = p.y() + dy;
                if (isOutside(x)) {
                    x = clamp(x, FIELD);
                    dx = -dx;
                }
                if (isOutside(y)) {
                    y = clamp(y, FIELD);
                    dy = -dy;
                }
                float level = s.resting() ? s.level() + RECOVERY : s.level() - effort(speed);
                boolean resting = s.resting() ? level < 1 : level <= 0;
                place.set(row, new Place(x, y));
                pace.set(row, new Pace(dx, dy));
                stamina.set(row, new Stamina(clamp(level, 1), resting));
            }
        };
    }
}
