package dev.heddle.bench.ecosystem;

import dev.heddle.SendResult;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.inspector.Inspector;
import dev.heddle.profile.Profiler;
import dev.heddle.snapshot.Snapshot;

/**
 * The ecosystem on Heddle. Its state depends on the number of founders, the seed and the frame, and on nothing else.
 */
public final class Ecosystem implements Simulation {
    private final App app;
    private final Forecast forecast;
    private final Ledger ledger;
    private final int founders;
    private final long seed;
    private long frame;

    Ecosystem(App.Builder builder, int founders, long seed, Forecast forecast) {
        this.forecast = forecast;
        this.founders = founders;
        this.seed = seed;
        ledger = new Ledger(founders);
        app = builder.addPlugin(systems(founders, seed, ledger)).build();
        app.start();
    }

    /**
     * Populates a world whose area is in proportion to the number of founders.
     *
     * @param builder a new builder, which says how to use threads
     */
    public static Ecosystem start(App.Builder builder, int founders, long seed) {
        return new Ecosystem(builder, founders, seed, Forecast::cycling);
    }

    private static Plugin systems(int founders, long seed, Ledger ledger) {
        return app -> app.addPlugin(new EcosystemPlugin(founders, seed))
                .addSystem(Stage.FIXED_LAST, "export-records", system -> LifeRecord.export(system, ledger));
    }

    /** An inspector that can do all that there is. Each of its copies keeps a ledger of its own. */
    public Inspector.Builder inspector() {
        return Inspector.builder(app)
                .allowEditing()
                .timeTravel(copy -> copy.addPlugin(systems(founders, seed, new Ledger(founders))));
    }

    @Override
    public void advance() {
        forecast.frontAt(frame++).ifPresent(this::send);
        app.advance(Rules.STEP);
    }

    @Override
    public int alive(Species species) {
        return species.select(world().query()).count();
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    /** The populations so far. */
    public Census census() {
        return world().resource(Census.class);
    }

    /** A copy of how the world looks now. */
    public Scene scene() {
        return new Scene(world());
    }

    public Profiler profiler() {
        return app.profiler();
    }

    /** A hash of the state, for comparing runs. */
    public long checksum() {
        return Snapshot.checksum(app.world());
    }

    @Override
    public void close() {
        app.close();
    }

    World world() {
        return app.world();
    }

    private void send(WeatherFront front) {
        SendResult result = app.inbox().send(front);
        if (result != SendResult.ACCEPTED) {
            throw new IllegalStateException("The inbox refused " + front + ": " + result + ".");
        }
    }
}
