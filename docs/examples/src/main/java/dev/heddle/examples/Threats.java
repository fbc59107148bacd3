package dev.heddle.examples;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Sources;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import java.util.Comparator;
import java.util.function.Consumer;

/** A threat table: how angry each monster is with each player. */
final class Threats {
    record Threat(Entity monster, Entity player) {}

    record Anger(int points) {}

    record Targets(Entity entity) {}

    record Monster() {}

    record Hit(Entity monster, Entity player, int damage) {}

    private Threats() {}

    static void addTo(App.Builder app) {
        app.addRelation(Targets.class, OnDeadTarget.UNLINK);
        app.addRelation(Threat.class, OnDeadTarget.DESPAWN, "monster", "player").addIndex(Threat.class);
        app.addObserver(Hit.class, "provoke", Threats::provoke).addSystem(Stage.UPDATE, "choose", Threats::choose);
    }

    static Consumer<Hit> provoke(SystemSetup system) {
        World world = system.world();
        return hit -> {
            Threat threat = new Threat(hit.monster(), hit.player());
            world.find(threat)
                    .ifPresentOrElse(
                            pair -> world.insert(
                                    pair,
                                    new Anger(requireNonNull(world.get(pair, Anger.class))
                                                    .points()
                                            + hit.damage())),
                            () -> world.spawn(threat, new Anger(hit.damage())));
        };
    }

    static Runnable choose(SystemSetup system) {
        Sources threats = system.sources(Threat.class, "monster");
        Query pairs = system.query();
        Read<Threat> threat = pairs.read(Threat.class);
        Read<Anger> anger = pairs.read(Anger.class);
        Query monsters = system.query().with(Monster.class);
        return () -> monsters.parallelForEach(row -> threats.of(row.entity()).stream()
                .map(pairs::get)
                .max(Comparator.comparingInt(pair -> anger.get(pair).points()))
                .ifPresent(worst -> row.commands()
                        .insert(row.entity(), new Targets(threat.get(worst).player()))));
    }
}
