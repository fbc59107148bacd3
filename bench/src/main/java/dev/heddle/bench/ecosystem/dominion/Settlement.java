package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.heddle.bench.ecosystem.Animal;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.dominion.Components.Crowding;
import dev.heddle.bench.ecosystem.dominion.Components.Energy;
import dev.heddle.bench.ecosystem.dominion.Components.Lifespan;
import dev.heddle.bench.ecosystem.dominion.Components.Position;
import dev.heddle.bench.ecosystem.dominion.Components.Predator;
import dev.heddle.bench.ecosystem.dominion.Components.Prey;
import dev.heddle.bench.ecosystem.dominion.Components.Quarry;
import dev.heddle.bench.ecosystem.dominion.Components.Steering;
import dev.heddle.bench.ecosystem.dominion.Components.Velocity;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Creates animals from prepared compositions, and deletes them. Births and deaths wait in queues until no loop is
 * running, because deleting an entity moves another into its place.
 */
final class Settlement implements Runnable {
    private final Queue<Animal> born = new ConcurrentLinkedQueue<>();
    private final Queue<Entity> dead = new ConcurrentLinkedQueue<>();
    private final Dominion dominion;
    private final Habitat habitat;
    private final SplittableRandom random;
    private final Composition.Of7<Prey, Position, Velocity, Steering, Energy, Lifespan, Crowding> preyType;
    private final Composition.Of8<Predator, Position, Velocity, Steering, Energy, Lifespan, Crowding, Quarry>
            predatorType;

    Settlement(Dominion dominion, Habitat habitat, SplittableRandom random) {
        this.dominion = dominion;
        this.habitat = habitat;
        this.random = random;
        Composition composition = dominion.composition();
        preyType = composition.of(
                Prey.class,
                Position.class,
                Velocity.class,
                Steering.class,
                Energy.class,
                Lifespan.class,
                Crowding.class);
        predatorType = composition.of(
                Predator.class,
                Position.class,
                Velocity.class,
                Steering.class,
                Energy.class,
                Lifespan.class,
                Crowding.class,
                Quarry.class);
        habitat.found(random, this::spawn);
    }

    void queueBirth(Animal animal) {
        born.add(animal);
    }

    void queueDeath(Entity entity) {
        dead.add(entity);
    }

    @Override
    public void run() {
        while (!dead.isEmpty()) {
            dominion.deleteEntity(dead.remove());
        }
        while (!born.isEmpty()) {
            spawn(born.remove());
        }
        for (Species species : Species.values()) {
            // Dominion can count only by iterating, which the ledger spares it.
            habitat.immigrate(species, (int) habitat.ledger().balance(species), random, this::spawn);
        }
    }

    private void spawn(Animal animal) {
        Position position = new Position(animal.x(), animal.y());
        Velocity velocity = new Velocity(animal.dx(), animal.dy());
        Steering steering = new Steering();
        Energy energy = new Energy(animal.energy());
        Lifespan lifespan = new Lifespan(animal.stepsLeft());
        Crowding crowding = new Crowding();
        dominion.createPreparedEntity(
                animal.species() == Species.PREY
                        ? preyType.withValue(new Prey(), position, velocity, steering, energy, lifespan, crowding)
                        : predatorType.withValue(
                                new Predator(),
                                position,
                                velocity,
                                steering,
                                energy,
                                lifespan,
                                crowding,
                                new Quarry()));
    }
}
