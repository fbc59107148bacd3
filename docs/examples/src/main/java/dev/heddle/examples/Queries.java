package dev.heddle.examples;

import dev.heddle.Column;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.examples.Components.Armour;
import dev.heddle.examples.Components.Asleep;
import dev.heddle.examples.Components.Health;
import dev.heddle.examples.Components.Poisoned;
import dev.heddle.examples.Components.Position;
import dev.heddle.examples.Components.Target;
import dev.heddle.examples.Components.Velocity;
import java.util.stream.Collectors;

/** Systems that show each way to use a query. */
final class Queries {
    record TotalHealth(long points) {}

    private Queries() {}

    static Runnable poison(SystemSetup system) {
        Query victims = system.query().with(Poisoned.class).without(Asleep.class);
        Write<Health> health = victims.write(Health.class);
        Read<Armour> armour = victims.readOptional(Armour.class);
        return () -> victims.forEach(row -> {
            int damage = armour.has(row) ? 1 : 3;
            health.set(row, new Health(health.get(row).points() - damage));
        });
    }

    static Runnable chase(SystemSetup system) {
        Query hunters = system.query();
        Read<Target> target = hunters.read(Target.class);
        Read<Position> from = hunters.read(Position.class);
        Write<Velocity> velocity = hunters.write(Velocity.class);
        Query places = system.query();
        Read<Position> to = places.read(Position.class);
        return () -> hunters.parallelForEach(row -> {
            Row prey = places.get(target.get(row).entity());
            if (prey == null) {
                row.commands().remove(row.entity(), Target.class);
                return;
            }
            Position here = from.get(row);
            Position there = to.get(prey);
            velocity.set(row, new Velocity(there.x() - here.x(), there.y() - here.y()));
        });
    }

    static Runnable slide(SystemSetup system) {
        Query movers = system.query();
        Column<float[]> x = movers.write(Position.class).writableColumn("x", float[].class);
        Column<float[]> dx = movers.read(Velocity.class).column("dx", float[].class);
        return () -> movers.parallelForEachBatch(batch -> {
            float[] xs = x.array(batch);
            float[] dxs = dx.array(batch);
            for (int i = batch.start(), end = batch.end(); i < end; i++) {
                xs[i] += dxs[i];
            }
        });
    }

    static Runnable census(SystemSetup system) {
        Query living = system.query();
        Read<Health> health = living.read(Health.class);
        WriteResource<TotalHealth> total = system.writeResource(TotalHealth.class);
        return () -> {
            long sum = living.parallelCollect(
                    Collectors.summingLong(row -> health.get(row).points()));
            total.set(new TotalHealth(sum));
        };
    }
}
