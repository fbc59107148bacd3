package dev.heddle.support;

/** Components, a resource and an event for tests that need no special ones. */
public final class Components {
    public record Health(int value) {}

    public record Armour(int value) {}

    public record Name(String text) {}

    public record Position(float x, float y) {}

    public record Velocity(float dx, float dy) {}

    public record Asleep() {}

    public record Enemy() {}

    public record Score(int value) {}

    public record Ping(int number) {}

    private Components() {}
}
