package dev.heddle.bench.jmh.loops;

import java.util.SplittableRandom;

/**
 * The five components of one entity, as mutable objects. A walker steers for a waypoint and then picks another, bounces
 * off the edges of the field, and slows down to recover when it is tired. Its values stay bounded and never settle.
 */
public record Walker(Place place, Pace pace, Waypoint waypoint, Stamina stamina, Build build) {
    /** The side of the square field. */
    static final float FIELD = 100;

    public static final class Place extends MutableComponent {
        float x;
        float y;
    }

    public static final class Pace extends MutableComponent {
        float dx;
        float dy;
    }

    public static final class Waypoint extends MutableComponent {
        float x;
        float y;
    }

    public static final class Stamina extends MutableComponent {
        float level;
        boolean resting;
    }

    public static final class Build extends MutableComponent {
        float topSpeed;
        float agility;
        float stride;
    }

    static Walker numbered(int index) {
        Walker walker = new Walker(new Place(), new Pace(), new Waypoint(), new Stamina(), new Build());
        walker.start(index);
        return walker;
    }

    /** Gives the components their first values, which depend only on the index. */
    void start(int index) {
        SplittableRandom random = new SplittableRandom(index);
        place.x = random.nextFloat(FIELD);
        place.y = random.nextFloat(FIELD);
        waypoint.x = random.nextFloat(FIELD);
        waypoint.y = random.nextFloat(FIELD);
        stamina.level = random.nextFloat();
        build.topSpeed = random.nextFloat(1, 2);
        build.agility = random.nextFloat(0.1f, 0.2f);
        build.stride = random.nextFloat(0.2f * FIELD, 0.8f * FIELD);
    }

    Progress progress() {
        return new Progress(place.x, place.y, pace.dx, pace.dy, waypoint.x, waypoint.y, stamina.level);
    }

    /** What the frames have made of a walker, in a form that compares across engines. */
    record Progress(float x, float y, float dx, float dy, float goalX, float goalY, float stamina) {}
}
