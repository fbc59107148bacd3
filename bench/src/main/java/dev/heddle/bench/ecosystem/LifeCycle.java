package dev.heddle.bench.ecosystem;

import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.bench.ecosystem.Components.Crowding;
import dev.heddle.bench.ecosystem.Components.Energy;
import dev.heddle.bench.ecosystem.Components.Lifespan;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.state.States;

/** The systems by which animals tire, age, breed and die. */
final class LifeCycle {
    private LifeCycle() {}

    static Runnable tire(SystemSetup system, Species species) {
        Query animals = species.select(system.query());
        Read<Crowding> crowding = animals.read(Crowding.class);
        Write<Energy> energy = animals.write(Energy.class);
        Traits traits = species.traits();
        return () -> animals.parallelForEach(row -> {
            float cost = traits.costOfStep(crowding.get(row).neighbours());
            energy.set(row, new Energy(energy.get(row).amount() - cost));
        });
    }

    static Runnable age(SystemSetup system) {
        Query animals = system.query();
        Write<Lifespan> lifespan = animals.write(Lifespan.class);
        return () -> animals.parallelForEach(
                row -> lifespan.set(row, new Lifespan(lifespan.get(row).stepsLeft() - 1)));
    }

    /** In summer, a well-fed animal with room around it may give half its energy to a newborn. */
    static Runnable breed(SystemSetup system, Species species) {
        system.runIf(States.in(Season.SUMMER));
        Query animals = species.select(system.query());
        Read<Position> position = animals.read(Position.class);
        Read<Crowding> crowding = animals.read(Crowding.class);
        Write<Energy> energy = animals.write(Energy.class);
        MessageWriter<LifeRecord> records = system.writeMessages(LifeRecord.class);
        Traits traits = species.traits();
        return () -> animals.parallelForEach(row -> {
            float amount = energy.get(row).amount();
            if (traits.mayBreed(amount, crowding.get(row).neighbours())
                    && row.random().nextFloat() < traits.breedingChance()) {
                energy.set(row, new Energy(amount / 2));
                Position at = position.get(row);
                Animal young = Animal.newborn(species, at.x(), at.y(), amount / 2, row.random());
                row.commands().spawn(Components.of(young));
                records.write(row, new LifeRecord(species, LifeEvent.BIRTH));
            }
        });
    }

    /** An animal dies when it runs out of time or of energy, which is also what being eaten does. */
    static Runnable die(SystemSetup system, Species species) {
        Query animals = species.select(system.query());
        Read<Energy> energy = animals.read(Energy.class);
        Read<Lifespan> lifespan = animals.read(Lifespan.class);
        MessageWriter<LifeRecord> records = system.writeMessages(LifeRecord.class);
        return () -> animals.parallelForEach(row -> {
            LifeEvent cause = LifeEvent.causeOfDeath(
                    energy.get(row).amount(), lifespan.get(row).stepsLeft());
            if (cause != null) {
                row.commands().despawn(row.entity());
                records.write(row, new LifeRecord(species, cause));
            }
        });
    }
}
