package dev.heddle.bench.ecosystem.artemis;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.Ledger;
import dev.heddle.bench.ecosystem.Simulation;
import dev.heddle.bench.ecosystem.Species;
import java.util.SplittableRandom;

/** The ecosystem on Artemis-odb, which runs its systems in order on the caller's thread. */
public final class ArtemisEcosystem implements Simulation {
    private final Settlement settlement = new Settlement();
    private final Habitat habitat;
    private final World world;

    public ArtemisEcosystem(int founders, long seed) {
        habitat = new Habitat(founders);
        world = new World(new WorldConfiguration()
                .expectedEntityCount(founders)
                .register(habitat)
                .register(new SplittableRandom(seed))
                .setSystem(new Indexing())
                .setSystem(new Flocking.KeepTogether())
                .setSystem(new Flocking.Flee())
                .setSystem(new Hunting.AvoidRivals())
                .setSystem(new Hunting.Chase())
                .setSystem(new Grazing.Graze())
                .setSystem(new Grazing.GrowGrass())
                .setSystem(new Hunting.Bite())
                .setSystem(new Motion.Accelerate())
                .setSystem(new Motion.Move())
                .setSystem(new LifeCycle.Tire())
                .setSystem(new LifeCycle.Age())
                .setSystem(new LifeCycle.Breed(settlement))
                .setSystem(new LifeCycle.Die())
                .setSystem(settlement));
    }

    @Override
    public void advance() {
        world.process();
        habitat.endFrame();
    }

    @Override
    public int alive(Species species) {
        return settlement.membersOf(species).size();
    }

    @Override
    public Ledger ledger() {
        return habitat.ledger();
    }

    @Override
    public void close() {
        world.dispose();
    }
}
