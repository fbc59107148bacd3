package dev.heddle.examples.recipes;

import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;

/** Attackers hurt other entities from a parallel loop. */
final class Damage {
    record Attack(Entity target, int strength) {}

    record Health(int points) {}

    record Hit(Entity target, int damage) {}

    private Damage() {}

    static void addTo(App.Builder app) {
        app.addSystem(Stage.UPDATE, "attack", Damage::attack)
                .addSystem(Stage.UPDATE, "hurt", system -> hurt(system.after("attack")));
    }

    static Runnable attack(SystemSetup system) {
        MessageWriter<Hit> hits = system.writeMessages(Hit.class);
        Query attackers = system.query();
        Read<Attack> attack = attackers.read(Attack.class);
        return () -> attackers.parallelForEach(row -> hits.write(
                row, new Hit(attack.get(row).target(), attack.get(row).strength())));
    }

    static Runnable hurt(SystemSetup system) {
        MessageReader<Hit> hits = system.readMessages(Hit.class);
        Query living = system.query();
        Write<Health> health = living.write(Health.class);
        return () -> hits.parallelForEach(living, Hit::target, (row, hit) -> {
            int points = health.get(row).points();
            if (points > 0) {
                health.set(row, new Health(points - hit.damage()));
                if (points <= hit.damage()) {
                    row.commands().despawn(row.entity());
                }
            }
        });
    }
}
