package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.examples.Components.Armour;
import dev.heddle.examples.Components.Health;

/** Messages, change detection, lifecycle observers, requirements and sparse types. */
final class Combat {
    record Soldier() {}

    record Died(Entity entity) {}

    record Graves(int count) {}

    record Dented() {}

    record Stunned(int frames) {}

    private Combat() {}

    static void addTo(App.Builder app) {
        app.addResource(new Graves(0))
                .addSystem(Stage.UPDATE, "notice deaths", Combat::noticeDeaths)
                .addSystem(Stage.UPDATE, "bury", Combat::bury);
        app.addSparse(Stunned.class);
        equip(app);
        observe(app);
    }

    static Runnable noticeDeaths(SystemSetup system) {
        Query hurt = system.query().changed(Health.class);
        Read<Health> health = hurt.read(Health.class);
        MessageWriter<Died> deaths = system.writeMessages(Died.class);
        return () -> hurt.parallelForEach(row -> {
            if (health.get(row).points() <= 0) {
                deaths.write(row, new Died(row.entity()));
            }
        });
    }

    static Runnable bury(SystemSetup system) {
        MessageReader<Died> deaths = system.readMessages(Died.class);
        WriteResource<Graves> graves = system.writeResource(Graves.class);
        Commands commands = system.commands();
        return () -> deaths.forEach(died -> {
            commands.despawn(died.entity());
            graves.set(new Graves(graves.get().count() + 1));
        });
    }

    static void equip(App.Builder app) {
        app.addRequirement(Soldier.class, Health.class, () -> new Health(100));
        app.addRequirement(Soldier.class, Armour.class, () -> new Armour(10));
    }

    static void observe(App.Builder app) {
        app.onReplaced(Armour.class, "dent", system -> {
            Commands commands = system.commands();
            return change -> {
                if (change.newValue().points() < change.oldValue().points()) {
                    commands.insert(change.entity(), new Dented());
                }
            };
        });
    }
}
