package dev.heddle.bench.replicate;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A simulated network that loses, doubles, delays and so reorders packets. */
final class LossyLink {
    private static final int MOST_DELAY = 3;
    private static final double DOUBLED = 0.05;

    private final double loss;
    private final RandomGenerator random;
    private final List<List<Runnable>> byDelay = new ArrayList<>();

    LossyLink(double loss, RandomGenerator random) {
        this.loss = loss;
        this.random = random;
        IntStream.rangeClosed(0, MOST_DELAY).forEach(delay -> byDelay.add(new ArrayList<>()));
    }

    void send(Runnable arrival) {
        for (int copies = random.nextDouble() < loss ? 0 : random.nextDouble() < DOUBLED ? 2 : 1;
                copies > 0;
                copies--) {
            byDelay.get(random.nextInt(byDelay.size())).add(arrival);
        }
    }

    void passATick() {
        byDelay.add(new ArrayList<>());
        byDelay.remove(0).forEach(Runnable::run);
    }
}
