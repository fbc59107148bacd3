package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;

/** Makes Dominion's worlds, without the banner that it would print into a report. */
public final class Dominions {
    private Dominions() {}

    public static Dominion create() {
        System.setProperty("dominion.show-banner", "false");
        return Dominion.create();
    }
}
