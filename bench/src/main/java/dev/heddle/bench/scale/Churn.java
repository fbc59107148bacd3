package dev.heddle.bench.scale;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;

/** Frames that do little but record commands, for half of their entities, and apply them. */
public enum Churn {
    /** Sparks live for two frames, and each is replaced by a new one. */
    SPAWNS,
    /** Every second frame, each torch is lit if it is out and put out if it is lit. */
    TOGGLES,
    BOTH;

    public static final int ENTITIES = 50_000;

    private record Position(float x, float y, float z) {}

    private record Velocity(float dx, float dy, float dz) {}

    private record Spark(int age) {}

    private record Torch(int age) {}

    private record Lit(float heat) {}

    public Load start(App.Builder builder) {
        if (this != TOGGLES) {
            builder.addSystem(Stage.UPDATE, "respawn", Churn::respawn);
        }
        if (this != SPAWNS) {
            builder.addSystem(Stage.UPDATE, "toggle", Churn::toggle);
        }
        App app = builder.build();
        app.world().spawnBatch(ENTITIES, n -> new Position(n, 0, 0), n -> new Velocity(1, 2, 3), n -> new Spark(n % 2));
        app.world().spawnBatch(ENTITIES, n -> new Position(n, 0, 0), n -> new Velocity(1, 2, 3), n -> new Torch(n % 2));
        return Load.of(app);
    }

    private static Runnable respawn(SystemSetup system) {
        Query sparks = system.query();
        Write<Spark> spark = sparks.write(Spark.class);
        Read<Position> position = sparks.read(Position.class);
        return () -> sparks.parallelForEach(row -> {
            int age = spark.get(row).age();
            spark.set(row, new Spark(age + 1));
            if (age == 1) {
                row.commands().despawn(row.entity());
                row.commands().spawn(position.get(row), new Velocity(1, 2, 3), new Spark(0));
            }
        });
    }

    private static Runnable toggle(SystemSetup system) {
        Query torches = system.query();
        Write<Torch> torch = torches.write(Torch.class);
        Read<Lit> lit = torches.readOptional(Lit.class);
        return () -> torches.parallelForEach(row -> {
            int age = torch.get(row).age();
            torch.set(row, new Torch(age + 1));
            if (age % 2 == 1 && lit.has(row)) {
                row.commands().remove(row.entity(), Lit.class);
            } else if (age % 2 == 1) {
                row.commands().insert(row.entity(), new Lit(age));
            }
        });
    }
}
