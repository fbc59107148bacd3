package dev.heddle.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.storage.StorageAudit;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Worlds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Many commands are applied together, on all threads. They must leave just the world that the same changes leave when
 * they are made one by one with direct access.
 */
class BulkChangesModelTest {
    private static final int FRAMES = 12;

    private enum Verb {
        SPAWN,
        DESPAWN,
        INSERT,
        REMOVE,
        /** Stands for all that cannot be applied in bulk. */
        OTHER
    }

    private record Change(Verb verb, Entity target, List<Kind> kinds, long seed) {
        Object[] values() {
            return kinds.stream().map(kind -> kind.make(seed)).toArray();
        }

        Class<?>[] types() {
            return kinds.stream().map(Kind::type).toArray(Class<?>[]::new);
        }
    }

    /** An app, and all that its filters and observers have seen. */
    private static final class Side implements AutoCloseable {
        final List<String> seen = new ArrayList<>();
        final App app;
        List<Change> changes = List.of();
        long skipped;

        Side(long seed, boolean byCommands) {
            Dice dice = new Dice(seed);
            App.Builder builder = App.builder()
                    .threads(byCommands ? 1 + (int) (seed % 4) : 1)
                    .alwaysParallel()
                    .snapshotRules(Kind::declareAll);
            dice.someOf(Kind.PLAIN, 0, 2).forEach(kind -> builder.addSparse(kind.type()));
            if (dice.oneIn(4)) {
                builder.addRequirement(Kind.Link.class, Kind.Flat.class, () -> new Kind.Flat(9));
            }
            for (Kind kind : dice.someOf(Kind.PLAIN, 0, 1)) {
                builder.onAdded(kind.type(), "added", system -> added -> seen.add(added.toString()));
                builder.onRemoved(kind.type(), "removed", system -> removed -> seen.add(removed.toString()));
            }
            for (Kind kind : dice.someOf(Kind.PLAIN, 0, 3)) {
                watch(builder, "added " + kind, query -> query.added(kind.type()));
                watch(builder, "changed " + kind, query -> query.changed(kind.type()));
            }
            builder.addObserver(Ping.class, "count", system -> {
                World world = system.world();
                return ping -> seen.add(world.entityCount() + " entities");
            });
            app = builder.addSystem(Stage.UPDATE, "change", system -> {
                        if (byCommands) {
                            Commands commands = system.commands();
                            return () -> changes.forEach(change -> record(change, commands));
                        }
                        World world = system.world();
                        return () -> changes.forEach(change -> apply(change, world));
                    })
                    .build();
        }

        private void watch(App.Builder builder, String name, UnaryOperator<Query> filter) {
            builder.addSystem(Stage.POST_UPDATE, name, system -> {
                Query query = filter.apply(system.query());
                // They all add to one list.
                system.writeResource(Ping.class);
                return () -> query.forEach(row -> seen.add(name + " " + row.entity()));
            });
        }

        private static void record(Change change, Commands commands) {
            switch (change.verb) {
                case SPAWN -> commands.spawn(change.values());
                case DESPAWN -> commands.despawn(change.target);
                case INSERT -> commands.insert(change.target, change.values());
                case REMOVE -> commands.remove(change.target, change.types());
                case OTHER -> commands.trigger(new Ping(0));
            }
        }

        private void apply(Change change, World world) {
            if (change.verb != Verb.SPAWN && change.verb != Verb.OTHER && !world.isAlive(change.target)) {
                skipped++;
                return;
            }
            switch (change.verb) {
                case SPAWN -> world.spawn(change.values());
                case DESPAWN -> world.despawn(change.target);
                case INSERT -> world.insert(change.target, change.values());
                case REMOVE -> world.remove(change.target, change.types());
                case OTHER -> world.trigger(new Ping(0));
            }
        }

        List<Object> run(List<Change> frame) {
            changes = frame;
            seen.clear();
            app.update();
            StorageAudit.check(app.world());
            return List.of(
                    List.copyOf(Snapshot.checksumParts(app.world())),
                    seen,
                    skipped + app.world().skippedCommands());
        }

        @Override
        public void close() {
            app.close();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void commandsInBulkLeaveWhatSingleChangesDo(long seed) {
        Dice dice = new Dice(-seed);
        try (Side together = new Side(seed, true);
                Side singly = new Side(seed, false)) {
            List<Entity> earlier = List.of();
            for (int frame = 0; frame < FRAMES; frame++) {
                if (dice.oneIn(6)) {
                    together.app.world().trim();
                    singly.app.world().trim();
                }
                List<Entity> alive = Worlds.entitiesWith(singly.app.world());
                List<Entity> targets = dice.oneIn(5) && !earlier.isEmpty() ? earlier : alive;
                List<List<Change>> runs = dice.some(1, 4, index -> aRun(dice, targets));
                List<Change> changes = dice.oneIn(2)
                        ? inTurns(runs)
                        : runs.stream().flatMap(List::stream).toList();
                assertThat(together.run(changes)).as("frame %d", frame).isEqualTo(singly.run(changes));
                assertThat(Worlds.entitiesWith(together.app.world()))
                        .isEqualTo(Worlds.entitiesWith(singly.app.world()));
                earlier = alive;
            }
        }
    }

    /** The first of each run, then the second of each, and so on, as a body with several commands records them. */
    private static List<Change> inTurns(List<List<Change>> runs) {
        int longest = runs.stream().mapToInt(List::size).max().orElseThrow();
        return IntStream.range(0, longest)
                .boxed()
                .flatMap(turn -> runs.stream().filter(run -> turn < run.size()).map(run -> run.get(turn)))
                .toList();
    }

    static LongStream seeds() {
        return LongStream.range(1, Long.getLong("model.tries", 120));
    }

    /** Its targets are mostly neighbours, as a loop's are, and some come twice or are yet to be spawned. */
    private static List<Change> aRun(Dice dice, List<Entity> alive) {
        Verb verb = alive.size() < 100
                ? Verb.SPAWN
                : dice.pick(List.of(Verb.SPAWN, Verb.DESPAWN, Verb.INSERT, Verb.INSERT, Verb.REMOVE));
        List<Kind> kinds = dice.someOf(Kind.PLAIN, dice.oneIn(10) ? 0 : 1, dice.oneIn(2) ? 1 : 3);
        int first = dice.oneIn(2) ? 0 : dice.between(0, alive.size());
        int step = dice.oneIn(12) ? 0 : dice.between(1, 3);
        return dice.some(5, dice.oneIn(2) ? 900 : 40, index -> {
            int at = dice.oneIn(30) ? dice.between(0, alive.size()) : first + step * index;
            Entity target = alive.isEmpty() ? null : alive.get(at % alive.size());
            if (target != null && dice.oneIn(200)) {
                target = Entity.fromBits(target.bits() + (1L << Integer.SIZE));
            }
            return new Change(dice.oneIn(500) ? Verb.OTHER : verb, target, kinds, dice.between(0, 1_000));
        });
    }
}
