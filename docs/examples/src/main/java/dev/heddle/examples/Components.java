package dev.heddle.examples;

import dev.heddle.Entity;

/** The component types that the examples share. */
final class Components {
    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {}

    record Health(int points) {}

    record Armour(int points) {}

    record Poisoned() {}

    record Asleep() {}

    record Target(Entity entity) {}

    private Components() {}
}
