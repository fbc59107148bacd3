package dev.heddle.bench.models.mason;

import dev.heddle.bench.models.Flocking;
import java.util.List;
import java.util.stream.Stream;
import sim.field.continuous.Continuous2D;
import sim.util.Bag;
import sim.util.Double2D;

/** {@link Flocking} in turns, in a {@link Continuous2D}. */
@SuppressWarnings("serial") // Never checkpointed.
public final class MasonFlocking extends MasonModel {
    private static final class Bird {
        double x;
        double y;
        double vx;
        double vy;
        double sight;
        double speed = 1;
        double separation = 1;
        double cohere = 0.03;
        double separate = 0.015;
        double match = 0.05;
    }

    private final Continuous2D sky;
    private final Bag birds = new Bag();
    private final Bag found = new Bag();

    public MasonFlocking(Flocking.Parameters parameters, long seed) {
        super(seed);
        sky = new Continuous2D(parameters.sight(), parameters.size(), parameters.size());
        for (int number = 0; number < parameters.birds(); number++) {
            Bird bird = new Bird();
            bird.x = random.nextDouble() * parameters.size();
            bird.y = random.nextDouble() * parameters.size();
            bird.vx = 2 * random.nextDouble() - 1;
            bird.vy = 2 * random.nextDouble() - 1;
            bird.sight = parameters.sight();
            sky.setObjectLocation(bird, new Double2D(bird.x, bird.y));
            birds.add(bird);
        }
    }

    @Override
    void step() {
        birds.shuffle(random);
        for (int index = 0; index < birds.numObjs; index++) {
            fly((Bird) birds.objs[index]);
        }
    }

    /** The inexact search is the quicker, since the offsets are needed here anyway. */
    private void fly(Bird bird) {
        sky.getObjectsWithinDistance(new Double2D(bird.x, bird.y), bird.sight, true, false, found);
        double steerX = 0;
        double steerY = 0;
        int seen = 0;
        for (int index = 0; index < found.numObjs; index++) {
            Bird other = (Bird) found.objs[index];
            double dx = sky.tdx(other.x, bird.x);
            double dy = sky.tdy(other.y, bird.y);
            double squared = dx * dx + dy * dy;
            if (squared <= bird.sight * bird.sight && other != bird) {
                double pull = squared < bird.separation * bird.separation ? bird.cohere - bird.separate : bird.cohere;
                steerX += pull * dx + bird.match * other.vx;
                steerY += pull * dy + bird.match * other.vy;
                seen++;
            }
        }
        double x = bird.vx + steerX / Math.max(seen, 1);
        double y = bird.vy + steerY / Math.max(seen, 1);
        double length = Math.sqrt(x * x + y * y);
        bird.vx = x / length;
        bird.vy = y / length;
        bird.x = sky.stx(bird.x + bird.speed * bird.vx);
        bird.y = sky.sty(bird.y + bird.speed * bird.vy);
        sky.setObjectLocation(bird, new Double2D(bird.x, bird.y));
    }

    @Override
    public Flocking.Result measure() {
        List<Bird> all = Stream.of(birds.toArray()).map(Bird.class::cast).toList();
        return new Flocking.Result(Math.hypot(
                        all.stream().mapToDouble(bird -> bird.vx).sum(),
                        all.stream().mapToDouble(bird -> bird.vy).sum())
                / all.size());
    }
}
