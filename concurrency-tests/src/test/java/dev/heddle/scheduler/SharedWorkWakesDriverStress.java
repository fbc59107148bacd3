package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** A helper's job opens a loop just as the driver parks. The loop ends only if the driver takes one of its chunks. */
@JCStressTest
@Outcome(id = "true, 1", expect = ACCEPTABLE_INTERESTING, desc = "The driver had parked, and was woken.")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The driver was still spinning, or was about to park.")
@Outcome(expect = FORBIDDEN, desc = "The driver did not run exactly one chunk.")
@State
public class SharedWorkWakesDriverStress {
    private final HelpedGroup helped = new HelpedGroup();
    private final ParkingDriver parking = new ParkingDriver();
    private final Meeting inChunks = new Meeting();
    private final int[] chunksByLane = new int[2];

    private final ParallelLoop loop = new ParallelLoop(helped.workers, (from, to, lane) -> {
        inChunks.attend();
        chunksByLane[lane]++;
    });

    private final GraphRunner runner = helped.independent(2, (job, lane) -> {
        parking.meet(lane);
        if (lane != WorkerGroup.DRIVER_LANE) {
            loop.run(2, lane);
        }
    });

    @Actor
    public void drive(ZI_Result result) {
        helped.drive(runner::run);
        result.r2 = chunksByLane[WorkerGroup.DRIVER_LANE];
        result.r1 = parking.wasParked();
    }

    @Actor
    public void help() {
        helped.help();
    }
}
