package dev.heddle.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The random choices of the generators. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        random = new Random(seed);
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    <T> List<T> some(int least, int most, IntFunction<T> maker) {
        return IntStream.range(0, between(least, most)).mapToObj(maker).toList();
    }

    /** Some of the choices, each at most once, in a random order. */
    <T> List<T> someOf(List<T> choices, int least, int most) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return List.copyOf(shuffled.subList(0, Math.min(choices.size(), between(least, most))));
    }

    static <T> List<T> except(List<T> all, List<T> unwanted) {
        return all.stream().filter(each -> !unwanted.contains(each)).toList();
    }
}
