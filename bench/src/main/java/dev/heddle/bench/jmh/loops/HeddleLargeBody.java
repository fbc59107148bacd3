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
import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * {@link Walking#step} on records, as the lambda of a row loop. The lambda must keep more than 325 bytes of bytecode,
 * which is the most that C2 inlines.
 */
@SuppressWarnings("NullAway.Init")
public class HeddleLargeBody extends LargeBodyState {
    record Place(float x, float y) {}

    record Pace(float dx, float dy) {}

    record Waypoint(float x, float y) {}

    record Stamina(float level, boolean resting) {}

    record Build(float topSpeed, float agility, float stride) {}

    private final List<Entity> spawned = new ArrayList<>();
    private App app;

    Runnable walk(SystemSetup system) {
        Query walkers = system.query();
        Write<Place> place = walkers.write(Place.class);
        Write<Pace> pace = walkers.write(Pace.class);
        Write<Waypoint> waypoint = walkers.write(Waypoint.class);
        Write<Stamina> stamina = walkers.write(Stamina.class);
        Read<Build> build = walkers.read(Build.class);
        return () -> walkers.forEach(row -> {
            Place p = place.get(row);
            Pace v = pace.get(row);
            Waypoint goal = waypoint.get(row);
            Stamina s = stamina.get(row);
            Build b = build.get(row);
            float toX = goal.x() - p.x();
            float toY = goal.y() - p.y();
            float distance = length(toX, toY);
            if (distance < ARRIVAL) {
                waypoint.set(row, new Waypoint(nextStop(goal.x(), b.stride()), nextStop(goal.y(), FIELD - b.stride())));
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
        });
    }

    @Override
    void populate() {
        app = Worlds.heddle(this::walk).build();
        for (int index = 0; index < ENTITIES; index++) {
            spawned.add(app.world().spawn(asRecords(Walker.numbered(index))));
        }
    }

    private static Object[] asRecords(Walker walker) {
        return new Object[] {
            new Place(walker.place().x, walker.place().y),
            new Pace(walker.pace().dx, walker.pace().dy),
            new Waypoint(walker.waypoint().x, walker.waypoint().y),
            new Stamina(walker.stamina().level, walker.stamina().resting),
            new Build(walker.build().topSpeed, walker.build().agility, walker.build().stride)
        };
    }

    @Override
    void runFrame() {
        app.advance(Duration.ZERO);
    }

    @Override
    Walker.Progress progressOf(int index) {
        Place p = get(index, Place.class);
        Pace v = get(index, Pace.class);
        Waypoint goal = get(index, Waypoint.class);
        Stamina s = get(index, Stamina.class);
        return new Walker.Progress(p.x(), p.y(), v.dx(), v.dy(), goal.x(), goal.y(), s.level());
    }

    private <T> T get(int index, Class<T> type) {
        return requireNonNull(app.world().get(spawned.get(index), type));
    }
}
