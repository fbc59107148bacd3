package dev.heddle.bench.soak;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Removed;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/** Systems that keep spawning, reshaping, linking and despawning entities, and that fail now and then. */
final class Churn implements Plugin {
    record Age(int frames, int limit) {}

    record Cargo(String label) {}

    record Marked() {}

    record Expired(Entity entity) {}

    private static final int POPULATION = 10_000;
    private static final int LONGEST_LIFE = 60;

    private final Faults faults;
    long spawned;
    long removalsRead;
    final AtomicLong messagesWritten = new AtomicLong();
    long messagesRead;

    Churn(Faults faults) {
        this.faults = faults;
    }

    @Override
    public void addTo(App.Builder app) {
        app.addPlugin(Hierarchy.plugin())
                .onAdded(Age.class, "count spawns", system -> added -> spawned++)
                .addSystem(Stage.PRE_UPDATE, "replenish", Churn::replenish)
                .addSystem(Stage.UPDATE, "age", this::age)
                .addSystem(Stage.UPDATE, "reshape", Churn::reshape)
                .addSystem(Stage.UPDATE, "misbehave", this::misbehave)
                .addSystem(Stage.POST_UPDATE, "reap", this::reap)
                .addSystem(Stage.LAST, "count removals", system -> {
                    MessageReader<Removed<Age>> removals = system.removed(Age.class);
                    return () -> removals.forEach(removal -> removalsRead++);
                });
    }

    private static Runnable replenish(SystemSetup system) {
        Query living = system.query().with(Age.class);
        Spawner spawner = system.spawner();
        RandomGenerator random = system.random();
        return () -> {
            for (int missing = POPULATION - living.count(); missing > 0; missing -= 2) {
                Entity parent = spawner.spawn(new Age(0, random.nextInt(LONGEST_LIFE)));
                spawner.spawn(new Age(0, random.nextInt(LONGEST_LIFE)), new Parent(parent));
            }
        };
    }

    private Runnable age(SystemSetup system) {
        Query living = system.query();
        Write<Age> age = living.write(Age.class);
        MessageWriter<Expired> expired = system.writeMessages(Expired.class);
        return () -> living.parallelForEach(row -> {
            Age before = age.get(row);
            age.set(row, new Age(before.frames() + 1, before.limit()));
            if (before.frames() >= before.limit()) {
                expired.write(row, new Expired(row.entity()));
                messagesWritten.incrementAndGet();
            }
        });
    }

    private static Runnable reshape(SystemSetup system) {
        Query aged = system.query().changed(Age.class);
        return () -> aged.parallelForEach(row -> {
            switch (row.random().nextInt(100)) {
                case 0 -> row.commands().insert(row.entity(), new Marked());
                case 1 -> row.commands().insert(row.entity(), new Cargo("for " + row.entity()));
                case 2 -> row.commands().remove(row.entity(), Marked.class, Cargo.class);
                default -> {}
            }
        });
    }

    private Runnable reap(SystemSetup system) {
        MessageReader<Expired> expired = system.readMessages(Expired.class);
        Commands commands = system.commands();
        return () -> expired.forEach(message -> {
            messagesRead++;
            commands.despawn(message.entity());
        });
    }

    /** Fails in its body, in one row of a parallel loop or in a command, having recorded spawns that must not leak. */
    private Runnable misbehave(SystemSetup system) {
        Query marked = system.query().with(Marked.class);
        Commands commands = system.commands();
        RandomGenerator random = system.random();
        return () -> {
            int fault = random.nextInt(20);
            if (fault == 0) {
                commands.spawn(new Marked());
                throw faults.inject();
            } else if (fault == 1 && marked.count() > 0) {
                Entity victim = marked.iterator().next().entity();
                marked.parallelForEach(row -> {
                    row.commands().spawn(new Marked());
                    if (row.entity().equals(victim)) {
                        throw faults.inject();
                    }
                });
            } else if (fault == 2) {
                commands.run(world -> {
                    throw faults.inject();
                });
                commands.spawn(new Marked());
            }
        };
    }
}
