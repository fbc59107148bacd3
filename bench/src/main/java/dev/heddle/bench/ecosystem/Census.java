package dev.heddle.bench.ecosystem;

/** The resource that holds both species' populations. */
public record Census(Population prey, Population predators) {
    Census after(LifeEvent event) {
        return switch (event.species()) {
            case PREY -> new Census(prey.after(event.kind()), predators);
            case PREDATOR -> new Census(prey, predators.after(event.kind()));
        };
    }
}
