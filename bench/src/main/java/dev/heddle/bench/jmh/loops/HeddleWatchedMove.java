package dev.heddle.bench.jmh.loops;

import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Position;

/** Heddle's loop while another system watches positions. That one runs on demand, so a frame pays only for tracking. */
public class HeddleWatchedMove extends HeddleMove {
    private static final Stage WATCH = Stage.named("watch");

    private int changed;

    @Override
    App.Builder builder() {
        return super.builder().addStageOnDemand(WATCH).addSystem(WATCH, "watch", system -> {
            Query moved = system.query().changed(Position.class);
            return () -> changed = moved.count();
        });
    }

    @Override
    void populate() {
        super.populate();
        // Uses up the news of the spawns, so that only the loop's writes can pass the check.
        expectChanged(entities);
        expectChanged(0);
    }

    @Override
    void checkAfter(long frames) {
        super.checkAfter(frames);
        expectChanged(entities);
    }

    private void expectChanged(int expected) {
        app.world().runStage(WATCH);
        if (changed != expected) {
            throw new AssertionError("The watcher saw " + changed + " changed positions, not " + expected);
        }
    }
}
