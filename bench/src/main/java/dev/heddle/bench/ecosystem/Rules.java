package dev.heddle.bench.ecosystem;

import java.time.Duration;
import java.util.List;

/**
 * Every number that shapes the ecosystem. Time is in steps, and an animal's energy is in the same unit as grass.
 *
 * <p>Three things keep both species in bounds at any size. Grass grows at a fixed rate per cell, which caps the prey.
 * Crowded animals tire and do not breed, which caps the predators well before they could eat all the prey. And a
 * species that has become rare gets a trickle of immigrants, which saves a small world from bad luck.
 */
public final class Rules {
    static final Duration STEP = Duration.ofMillis(20);

    /** How far an animal sees. It is also the side of a cell, so all that it sees is in the nine cells around it. */
    static final float SIGHT = 8;

    static final int FOUNDERS_PER_CELL = 4;
    static final int FOUNDERS_PER_PREDATOR = 16;

    /** With fewer, the nine cells around an animal would not all be different. */
    static final int MIN_CELLS_PER_SIDE = 3;

    static final float GRASS_AT_START = 1;
    static final float GRASS_LIMIT = 4;
    static final float GRASS_GROWTH = 0.05f;
    static final float MOUTHFUL = 0.025f;

    static final float COHESION = 0.004f;
    static final float ALIGNMENT = 0.08f;
    static final float SEPARATION = 0.06f;
    static final float PERSONAL_SPACE = 3;
    static final float FEAR = 0.15f;
    static final float PANIC_DISTANCE = 5;

    static final float PURSUIT = 0.2f;
    static final float RIVAL_AVOIDANCE = 0.1f;
    static final float REACH = 1;
    public static final float MEAL = 1;

    /** Added to a squared distance before dividing by it, because a newborn is exactly where its parent is. */
    static final float SOFTENING = 0.01f;

    static final float WANDER = 0.04f;

    static final float FOUNDER_MIN_ENERGY = 1;
    static final float BREEDING_ENERGY = 2;

    /** Prey store no more energy than this, and a predator that has it does not hunt. */
    public static final float SATED_ENERGY = 3;

    static final Traits PREY = new Traits(
            /* minSpeed= */ 0.2f,
            /* maxSpeed= */ 0.5f,
            /* upkeep= */ 0.008f,
            /* upkeepPerNeighbour= */ 0.0002f,
            /* breedingChance= */ 0.013f,
            /* maxNeighboursToBreed= */ 24,
            /* meanLifespan= */ 1000,
            /* rarePerCell= */ 1);

    static final Traits PREDATOR = new Traits(
            /* minSpeed= */ 0.2f,
            /* maxSpeed= */ 0.7f,
            /* upkeep= */ 0.01f,
            /* upkeepPerNeighbour= */ 0.01f,
            /* breedingChance= */ 0.003f,
            /* maxNeighboursToBreed= */ 0,
            /* meanLifespan= */ 900,
            /* rarePerCell= */ 0.12f);

    /** A rare species gains at most one immigrant a step for this many cells, rounded up. */
    static final int CELLS_PER_IMMIGRANT = 2000;

    static final Weather FAIR = new Weather(/* growth= */ 1, /* windX= */ 0, /* windY= */ 0);
    static final Weather RAIN = new Weather(1.4f, 0.05f, 0);
    static final Weather STORM = new Weather(1, -0.2f, 0.15f);
    static final Weather DROUGHT = new Weather(0.6f, 0, 0);
    static final List<Weather> WEATHER_CYCLE = List.of(FAIR, RAIN, STORM, DROUGHT);
    static final int FRAMES_PER_SPELL = 75;

    static final Climate SUMMER = new Climate(/* growth= */ 1.1f);
    static final Climate WINTER = new Climate(0.7f);
    static final int STEPS_PER_SUMMER = 180;
    static final int STEPS_PER_WINTER = 60;

    private Rules() {}
}
