package dev.heddle.edges;

import static dev.heddle.Stage.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.internal.query.jit.InliningDirective;
import dev.heddle.support.ChildJvm;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The compiler can take a record's constructor for unused, and the loop then allocates its records for good. Most JVMs
 * do so only now and then, but one that waits for its compiler does it every time.
 */
class AllocationTest {
    /** Prints the bytes that a warm loop over four records allocates for each row. */
    static final class FourRecords {
        record Place(float x, float y) {}

        record Pace(float x, float y) {}

        record Push(float x, float y) {}

        record Wind(float x, float y) {}

        private static final int ROWS = 20_000;
        private static final int FRAMES = 100;

        public static void main(String[] args) {
            try (App app = App.builder()
                    .threads(1)
                    .addSystem(UPDATE, "drift", FourRecords::drift)
                    .build()) {
                for (int row = 0; row < ROWS; row++) {
                    app.world().spawn(new Place(0, 0), new Pace(1, 0), new Push(0, 1), new Wind(1, 1));
                }
                ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
                while (InliningDirective.status() == InliningDirective.Status.NOT_NEEDED_YET) {
                    app.update();
                }
                IntStream.range(0, 3 * FRAMES).forEach(frame -> app.update());
                long before = threads.getCurrentThreadAllocatedBytes();
                IntStream.range(0, FRAMES).forEach(frame -> app.update());
                System.out.println((threads.getCurrentThreadAllocatedBytes() - before) / FRAMES / ROWS);
            }
        }

        private static Runnable drift(SystemSetup system) {
            Query query = system.query();
            Write<Place> places = query.write(Place.class);
            Write<Pace> paces = query.write(Pace.class);
            Write<Push> pushes = query.write(Push.class);
            Read<Wind> winds = query.read(Wind.class);
            return () -> query.forEach(row -> {
                Place place = places.get(row);
                Pace pace = paces.get(row);
                Push push = pushes.get(row);
                Wind wind = winds.get(row);
                pushes.set(row, new Push(push.x() * 0.5f + wind.x(), push.y() * 0.5f + wind.y()));
                paces.set(row, new Pace(pace.x() * 0.5f + push.x(), pace.y() * 0.5f + push.y()));
                places.set(row, new Place(place.x() + pace.x(), place.y() + pace.y()));
            });
        }
    }

    @Test
    void aFlatLoopOverFourRecordsAllocatesNothingEvenIfItIsCompiledEarly() throws Exception {
        try (ChildJvm child = new ChildJvm(List.of("-Xmx128m", "-Xbatch"), FourRecords.class)) {
            assertThat(child.finish()).containsExactly("0");
        }
    }
}
