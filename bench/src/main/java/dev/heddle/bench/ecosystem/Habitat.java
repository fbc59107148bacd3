package dev.heddle.bench.ecosystem;

import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** All of the world but its animals, for engines that have no resources or states to keep it in. */
public final class Habitat {
    private final int founders;
    private final Terrain terrain;
    private final Grass grass;
    private final Grid prey;
    private final Grid predators;
    private final Ledger ledger;
    private long frame;

    public Habitat(int founders) {
        this.founders = founders;
        terrain = Terrain.forFounders(founders);
        grass = new Grass(terrain);
        prey = new Grid(terrain);
        predators = new Grid(terrain);
        ledger = new Ledger(founders);
    }

    public Terrain terrain() {
        return terrain;
    }

    public Grass grass() {
        return grass;
    }

    public Grid grid(Species species) {
        return species == Species.PREY ? prey : predators;
    }

    public Ledger ledger() {
        return ledger;
    }

    public Weather weather() {
        return Weather.inFrame(frame);
    }

    public boolean isBreedingSeason() {
        return Season.inFrame(frame) == Season.SUMMER;
    }

    /** Scatters the first animals. */
    public void found(RandomGenerator random, Consumer<Animal> spawn) {
        Animal.founders(founders, terrain, random, spawn);
    }

    public void growGrass() {
        grass.regrow(prey::occupants, weather(), Season.inFrame(frame).climate());
    }

    /** Tops up a species that has become rare. */
    public void immigrate(Species species, int alive, RandomGenerator random, Consumer<Animal> spawn) {
        for (int left = species.traits().immigrants(alive, terrain); left > 0; left--) {
            spawn.accept(Animal.stranger(species, terrain, random));
            ledger.add(species, LifeEvent.IMMIGRATION);
        }
    }

    /** Moves the weather and the season on. */
    public void endFrame() {
        frame++;
    }
}
