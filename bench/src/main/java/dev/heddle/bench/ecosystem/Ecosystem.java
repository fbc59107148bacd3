package dev.heddle.bench.ecosystem;

import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;

/** A running ecosystem. Its state depends on the number of founders, the seed and the frame, and on nothing else. */
public final class Ecosystem implements AutoCloseable {
    private final App app;
    private final Forecast forecast;
    private long frame;

    Ecosystem(App.Builder builder, int founders, long seed, Forecast forecast) {
        this.forecast = forecast;
        app = builder.addPlugin(new EcosystemPlugin(founders, seed)).build();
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

    /** Runs one frame, which is exactly one step. */
    public void advance() {
        forecast.frontAt(frame++).ifPresent(this::send);
        app.advance(Rules.STEP);
    }

    /** The populations so far. */
    public Census census() {
        return world().resource(Census.class);
    }

    /** A hash of the state, for comparing runs. */
    public long checksum() {
        return Snapshot.checksum(app);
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
