package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** A helper finishes a loop's last chunk just as the driver, who owns the loop, parks. */
@JCStressTest
@Outcome(id = "true, 2", expect = ACCEPTABLE_INTERESTING, desc = "The driver had parked, and was woken.")
@Outcome(id = "false, 2", expect = ACCEPTABLE, desc = "The driver was still spinning, or was about to park.")
@Outcome(expect = FORBIDDEN, desc = "The loop returned before its chunks had each run once.")
@State
public class LastChunkWakesOwnerStress {
    private final HelpedGroup helped = new HelpedGroup();
    private final ParkingDriver parking = new ParkingDriver();
    private final int[] runs = new int[2];

    private final ParallelLoop loop = new ParallelLoop(helped.workers, (from, to, lane) -> {
        parking.meet(lane);
        runs[from]++;
    });

    @Actor
    public void drive(ZI_Result result) {
        helped.drive(() -> loop.run(2, WorkerGroup.DRIVER_LANE));
        result.r2 = runs[0] + runs[1];
        result.r1 = parking.wasParked();
    }

    @Actor
    public void help() {
        helped.help();
    }
}
