package dev.heddle.faults;

import static dev.heddle.Stage.UPDATE;

import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Score;
import dev.heddle.support.Systems;
import java.util.function.BiConsumer;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Each place inside a frame where user code runs, and how to make a fault happen there. */
@SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
enum Place {
    SYSTEM((app, fault) -> app.addSystem(UPDATE, "culprit", Systems.doing(fault))),
    DRIVER_ONLY_SYSTEM((app, fault) -> app.addSystem(UPDATE, "culprit", system -> {
        system.onDriverThread();
        return fault;
    })),
    EXCLUSIVE_SYSTEM((app, fault) -> app.addSystem(UPDATE, "culprit", system -> {
        Query all = system.world().query();
        return () -> all.forEach(row -> fault.run());
    })),
    ONCE_SYSTEM((app, fault) -> app.addOnce(UPDATE, "culprit", system -> () -> after(fault, true))),
    CONDITION((app, fault) -> app.addSystem(UPDATE, "culprit", system -> {
        system.runIf(condition -> () -> after(fault, true));
        return () -> {};
    })),
    ROW(looping((query, fault) -> query.forEach(row -> fault.run()))),
    PARALLEL_ROW(looping((query, fault) -> query.parallelForEach(row -> fault.run()))),
    BATCH(looping((query, fault) -> query.forEachBatch(batch -> fault.run()))),
    PARALLEL_BATCH(looping((query, fault) -> query.parallelForEachBatch(batch -> fault.run()))),
    COLLECTOR_SUPPLIER(looping((query, fault) ->
            query.parallelCollect(Collector.of(() -> after(fault, 0), (part, row) -> {}, Integer::sum)))),
    COLLECTOR_ACCUMULATOR(
            looping((query, fault) -> query.parallelCollect(Collectors.summingInt(row -> after(fault, 1))))),
    COLLECTOR_COMBINER(looping((query, fault) ->
            query.parallelCollect(Collectors.reducing(0, row -> 0, (left, right) -> after(fault, 0))))),
    COLLECTOR_FINISHER(looping((query, fault) ->
            query.parallelCollect(Collectors.collectingAndThen(Collectors.counting(), count -> after(fault, count))))),
    MESSAGE_READER((app, fault) -> app.addSystem(UPDATE, "culprit", system -> {
        MessageWriter<Score> writer = system.writeMessages(Score.class);
        MessageReader<Score> reader = system.readMessages(Score.class);
        return () -> {
            writer.write(new Score(1));
            reader.forEach(score -> fault.run());
        };
    })),
    COMMAND((app, fault) ->
            app.addSystem(UPDATE, "culprit", Systems.recording(commands -> commands.run(world -> fault.run())))),
    BATCH_SPAWN_FUNCTION((app, fault) -> app.addSystem(
            UPDATE,
            "culprit",
            Systems.recording(commands -> commands.run(world ->
                    world.spawnBatch(3, index -> index < 2 ? new Name("") : after(fault, new Name(""))))))),
    REQUIRED_DEFAULT((app, fault) -> app.addRequirement(Name.class, Armour.class, () -> after(fault, new Armour(0)))
            .addSystem(UPDATE, "culprit", system -> {
                Spawner spawner = system.spawner();
                return () -> spawner.spawn(new Name(""));
            })),
    EVENT_OBSERVER((app, fault) -> app.addObserver(Score.class, "culprit", system -> score -> fault.run())
            .addSystem(UPDATE, "cause", Systems.recording(commands -> commands.trigger(new Score(1))))),
    LIFECYCLE_OBSERVER((app, fault) -> app.onAdded(Name.class, "culprit", system -> added -> fault.run())
            .addSystem(
                    UPDATE, "cause", Systems.recording(commands -> commands.run(world -> world.spawn(new Name("")))))),
    ON_DEMAND_STAGE((app, fault) -> app.addStageOnDemand(Stage.named("extra"))
            .addSystem(Stage.named("extra"), "culprit", Systems.doing(fault))
            .addSystem(Stage.named("extra"), "innocent", Systems.doing(() -> {}))
            .addSystem(UPDATE, "cause", system -> {
                World world = system.world();
                return () -> world.runStage(Stage.named("extra"));
            }));

    final BiConsumer<App.Builder, Runnable> plant;

    Place(BiConsumer<App.Builder, Runnable> plant) {
        this.plant = plant;
    }

    static <T> T after(Runnable fault, T value) {
        fault.run();
        return value;
    }

    private static BiConsumer<App.Builder, Runnable> looping(BiConsumer<Query, Runnable> loop) {
        return (app, fault) -> app.addSystem(UPDATE, "culprit", system -> {
            Query query = system.query().with(Health.class);
            return () -> loop.accept(query, fault);
        });
    }
}
