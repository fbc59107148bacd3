package dev.heddle.bench.ecosystem.artemis;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.annotations.Wire;
import com.artemis.utils.IntBag;
import dev.heddle.bench.ecosystem.Habitat;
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
import java.util.List;
import java.util.SplittableRandom;

/**
 * What every system needs. A world takes one system of each class, so a rule that holds for both species loops over
 * both.
 */
@SuppressWarnings("NullAway.Init") // Artemis injects the fields, and then calls initialize.
abstract class AnimalSystem extends BaseSystem {
    static final List<Species> BOTH_SPECIES = List.of(Species.values());

    @Wire
    Habitat habitat;

    @Wire
    SplittableRandom random;

    ComponentMapper<Position> positions;
    ComponentMapper<Velocity> velocities;
    ComponentMapper<Steering> steerings;
    ComponentMapper<Energy> energies;
    ComponentMapper<Lifespan> lifespans;
    ComponentMapper<Crowding> crowdings;
    ComponentMapper<Quarry> quarries;

    private EntitySubscription prey;
    private EntitySubscription predators;

    @Override
    protected void initialize() {
        prey = world.getAspectSubscriptionManager().get(Aspect.all(List.of(Prey.class)));
        predators = world.getAspectSubscriptionManager().get(Aspect.all(List.of(Predator.class)));
    }

    /** Artemis changes this bag only between systems, so a loop over it may create and delete entities. */
    final IntBag membersOf(Species species) {
        return (species == Species.PREY ? prey : predators).getEntities();
    }
}
