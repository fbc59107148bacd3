package dev.heddle.bench.jmh.loops;

import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.time.Duration;

/** A whole frame of an app whose one system is a row loop over one record. */
@SuppressWarnings("NullAway.Init")
public class HeddleFragmented extends FragmentedState {
    /** The loop as a {@code for} statement. */
    public static class ByIterator extends HeddleFragmented {
        @Override
        Runnable loop(Query all, Write<Data> data) {
            return () -> {
                for (Row row : all) {
                    data.set(row, new Data(data.get(row).value() + 1));
                }
            };
        }
    }

    record Data(float value) {}

    private App app;

    private Runnable update(SystemSetup system) {
        Query all = system.query();
        return loop(all, all.write(Data.class));
    }

    Runnable loop(Query all, Write<Data> data) {
        return () -> all.forEach(row -> data.set(row, new Data(data.get(row).value() + 1)));
    }

    @Override
    void populate() {
        app = Worlds.heddle(this::update).build();
        markersOfEntities().forEach(markers -> app.world().spawn(components(new Data(0), markers)));
    }

    @Override
    void runFrame() {
        app.advance(Duration.ZERO);
    }

    @Override
    long countWith(float value) {
        return Worlds.count(app, Data.class, new Data(value)::equals);
    }
}
