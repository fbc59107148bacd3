package dev.heddle.examples.recipes;

import dev.heddle.World;
import dev.heddle.app.App;

/** Players join and leave from other threads. */
final class Visitors {
    record Player(long connection) {}

    record Joined(Player player) {}

    record Left(Player player) {}

    private Visitors() {}

    static void addTo(App.Builder app) {
        app.addIndex(Player.class)
                .addObserver(Joined.class, "join", system -> {
                    World world = system.world();
                    return joined -> {
                        if (world.find(joined.player()).isEmpty()) {
                            world.spawn(joined.player());
                        }
                    };
                })
                .addObserver(Left.class, "leave", system -> {
                    World world = system.world();
                    return left -> world.find(left.player()).ifPresent(world::despawn);
                });
    }
}
