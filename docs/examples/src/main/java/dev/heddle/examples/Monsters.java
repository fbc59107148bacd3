package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.prefab.InstanceOf;
import dev.heddle.prefab.Prefab;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;

/** Prefabs, a buff that ends, and a path search in the background. */
final class Monsters {
    record At(int x) {}

    record Health(int points) {}

    record Loot(List<String> items) {}

    record Stats(int regeneration) {}

    record Guards(Entity entity) {}

    record Hasted() {}

    record FindPath(Entity walker, int from, int to) {}

    record PathFound(Entity walker, List<Integer> steps) {}

    record Route(List<Integer> steps) {}

    static final Prefab GOBLIN = Prefab.named("goblin")
            .with(new Health(10))
            .withNew(Loot.class, () -> new Loot(new ArrayList<>()))
            .sharing(new Stats(1));

    static final Prefab CHIEF = GOBLIN.extendAs("chief")
            .with(new Health(50))
            .sharing(new Stats(5))
            .withChild("guard", GOBLIN.withLink(Guards.class, parts -> new Guards(parts.get(".."))));

    private Monsters() {}

    static void addTo(App.Builder app, Executor searchers) {
        app.addPlugin(GOBLIN).addPlugin(CHIEF).addSystem(Stage.UPDATE, "regenerate", Monsters::regenerate);
        app.addTask(
                FindPath.class,
                searchers,
                4,
                request -> new PathFound(request.walker(), search(request.from(), request.to())));
        app.addObserver(PathFound.class, "follow", system -> {
            Commands commands = system.commands();
            return found -> commands.insert(found.walker(), new Route(found.steps()));
        });
    }

    static Entity spawnChief(World world) {
        return world.spawn(CHIEF, new At(3));
    }

    static Runnable regenerate(SystemSetup system) {
        Query monsters = system.query();
        Read<InstanceOf> prefab = monsters.read(InstanceOf.class);
        Write<Health> health = monsters.write(Health.class);
        return () -> monsters.parallelForEach(row -> {
            Stats stats = prefab.get(row).shared(Stats.class);
            health.set(row, new Health(health.get(row).points() + stats.regeneration()));
        });
    }

    static void haste(Commands commands, Entity monster) {
        commands.insert(monster, new Hasted());
        commands.after(Duration.ofSeconds(5), monster, "haste", later -> later.remove(monster, Hasted.class));
    }

    static void sendTo(Commands commands, Entity monster, int from, int to) {
        commands.startTask(monster, new FindPath(monster, from, to));
    }

    private static List<Integer> search(int from, int to) {
        return IntStream.rangeClosed(from, to).boxed().toList();
    }
}
