package dev.heddle.bench.ecosystem.artemis;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import dev.heddle.bench.ecosystem.Animal;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.artemis.Components.Crowding;
import dev.heddle.bench.ecosystem.artemis.Components.Energy;
import dev.heddle.bench.ecosystem.artemis.Components.Lifespan;
import dev.heddle.bench.ecosystem.artemis.Components.Position;
import dev.heddle.bench.ecosystem.artemis.Components.Predator;
import dev.heddle.bench.ecosystem.artemis.Components.Prey;
import dev.heddle.bench.ecosystem.artemis.Components.Quarry;
import dev.heddle.bench.ecosystem.artemis.Components.Steering;
import dev.heddle.bench.ecosystem.artemis.Components.Velocity;

/** Creates animals from archetypes: the founders at the start, and immigrants in each frame. */
@SuppressWarnings("NullAway.Init") // Artemis calls initialize first.
final class Settlement extends AnimalSystem {
    private Archetype preyType;
    private Archetype predatorType;

    @Override
    protected void initialize() {
        super.initialize();
        Archetype animal = new ArchetypeBuilder()
                .add(Position.class)
                .add(Velocity.class)
                .add(Steering.class)
                .add(Energy.class)
                .add(Lifespan.class)
                .add(Crowding.class)
                .build(world);
        preyType = new ArchetypeBuilder(animal).add(Prey.class).build(world);
        predatorType = new ArchetypeBuilder(animal)
                .add(Predator.class)
                .add(Quarry.class)
                .build(world);
        habitat.found(random, this::spawn);
    }

    @Override
    protected void processSystem() {
        for (Species species : BOTH_SPECIES) {
            habitat.immigrate(species, membersOf(species).size(), random, this::spawn);
        }
    }

    void spawn(Animal animal) {
        int id = world.create(animal.species() == Species.PREY ? preyType : predatorType);
        Position position = positions.get(id);
        position.x = animal.x();
        position.y = animal.y();
        Velocity velocity = velocities.get(id);
        velocity.dx = animal.dx();
        velocity.dy = animal.dy();
        energies.get(id).amount = animal.energy();
        lifespans.get(id).stepsLeft = animal.stepsLeft();
    }
}
