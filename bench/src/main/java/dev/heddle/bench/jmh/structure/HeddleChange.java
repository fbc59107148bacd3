package dev.heddle.bench.jmh.structure;

import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.OtherSystems;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Each half of a change is a whole frame, in which one system makes it and a later one counts a query's matches. */
final class HeddleChange implements Change {
    /** Declares the query's components, and returns how to find an entity's number in them. */
    interface Marking {
        ToLongFunction<Row> declare(Query query);
    }

    private enum Step {
        APPLY,
        UNDO,
        INSPECT
    }

    private final App app;
    private Step step = Step.INSPECT;
    private long[] matches = {};

    HeddleChange(SystemFactory apply, SystemFactory undo, Marking marking) {
        OtherSystems.run();
        app = App.builder()
                .threads(1)
                .addSystem(Stage.UPDATE, "apply", during(Step.APPLY, apply))
                .addSystem(Stage.UPDATE, "undo", during(Step.UNDO, undo))
                .addSystem(Stage.POST_UPDATE, "match", system -> match(system.query(), marking))
                .build();
    }

    private SystemFactory during(Step wanted, SystemFactory factory) {
        return system -> factory.setUp(system.runIf(condition -> () -> step == wanted));
    }

    private Runnable match(Query query, Marking marking) {
        ToLongFunction<Row> number = marking.declare(query);
        return () -> {
            // Counting in the timed frames too makes them pay for keeping the query up to date.
            int count = query.count();
            if (step == Step.INSPECT) {
                matches = new long[count];
                int index = 0;
                for (Row row : query) {
                    matches[index++] = number.applyAsLong(row);
                }
            }
        };
    }

    World world() {
        return app.world();
    }

    @Override
    public void apply() {
        runFrame(Step.APPLY);
    }

    @Override
    public void undo() {
        runFrame(Step.UNDO);
    }

    @Override
    public LongStream matches() {
        runFrame(Step.INSPECT);
        return Arrays.stream(matches);
    }

    private void runFrame(Step next) {
        step = next;
        app.advance(Duration.ZERO);
    }
}
