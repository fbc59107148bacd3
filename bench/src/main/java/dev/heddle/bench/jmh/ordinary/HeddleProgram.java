package dev.heddle.bench.jmh.ordinary;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.app.App;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** An app, and the components that the workloads share. */
abstract class HeddleProgram implements Program {
    record At(Vec v) {}

    record Speed(Vec v) {}

    private record Red() {}

    private record Green() {}

    private record Blue() {}

    private static final List<Object> TAGS = List.of(new Red(), new Green(), new Blue());

    final App app;
    final Entity[] entities = new Entity[ENTITIES];

    HeddleProgram(App.Builder builder, IntFunction<List<Object>> components) {
        app = builder.build();
        for (int number = 0; number < ENTITIES; number++) {
            List<Object> all = new ArrayList<>(components.apply(number));
            for (int tag = 0; tag < TAGS.size(); tag++) {
                if ((number >> tag & 1) != 0) {
                    all.add(TAGS.get(tag));
                }
            }
            entities[number] = app.world().spawn(all.toArray());
        }
    }

    final <T> T get(int number, Class<T> type) {
        return requireNonNull(app.world().get(entities[number], type));
    }

    @Override
    public final void frame() {
        app.advance(Duration.ZERO);
    }

    @Override
    public final void close() {
        app.close();
    }
}
