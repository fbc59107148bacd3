package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.Stage;
import dev.heddle.app.App;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Two threads each insist on driving one frame, in which a system reads a resource and a later one replaces it. */
@JCStressTest
@Outcome(
        id = {"0, 1", "1, 0"},
        expect = ACCEPTABLE,
        desc = "The later driver's frame saw what the earlier one's wrote.")
@Outcome(expect = FORBIDDEN, desc = "The frames overlapped, or the later one saw a stale value.")
@State
public class NextDriverSeesWritesStress {
    private record Frames(int count) {}

    private final Meeting start = new Meeting();
    private final int[] seen = {-1, -1};
    private volatile Thread firstActor;

    private final App app = App.builder()
            .threads(1)
            .inboxCapacity(1)
            .addResource(new Frames(0))
            .addSystem(Stage.FIRST, "read", system -> {
                var frames = system.readResource(Frames.class);
                return () -> seen[Thread.currentThread() == firstActor ? 0 : 1] =
                        frames.get().count();
            })
            .addSystem(Stage.LAST, "write", system -> {
                var frames = system.writeResource(Frames.class);
                return () -> frames.set(new Frames(frames.get().count() + 1));
            })
            .build();

    @Actor
    public void first(II_Result result) {
        firstActor = Thread.currentThread();
        driveOnce();
        result.r1 = seen[0];
    }

    @Actor
    public void second(II_Result result) {
        driveOnce();
        result.r2 = seen[1];
    }

    private void driveOnce() {
        start.attend();
        Spin.until(() -> CountingApp.drive(app).equals("ran"));
    }
}
