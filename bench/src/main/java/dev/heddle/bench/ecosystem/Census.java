package dev.heddle.bench.ecosystem;

/** The resource that holds both species' populations. */
public record Census(Population prey, Population predators) {
    Census after(LifeRecord entry) {
        return switch (entry.species()) {
            case PREY -> new Census(prey.after(entry.event()), predators);
            case PREDATOR -> new Census(prey, predators.after(entry.event()));
        };
    }
}
