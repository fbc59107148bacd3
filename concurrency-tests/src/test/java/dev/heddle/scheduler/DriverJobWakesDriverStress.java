package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** A helper makes a job ready that only the driver may run, just as the driver parks. */
@JCStressTest
@Outcome(id = "true, 1", expect = ACCEPTABLE_INTERESTING, desc = "The driver had parked, and was woken.")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The driver was still spinning, or was about to park.")
@Outcome(expect = FORBIDDEN, desc = "The job did not run exactly once on the driver.")
@State
public class DriverJobWakesDriverStress {
    private static final int SHARED = 0;
    private static final int DEPENDANT = 2;
    private static final JobGraph GRAPH =
            new JobGraph(new OrderConstraints(3).add(SHARED, DEPENDANT), (job, other) -> false, job -> job != SHARED);

    private final HelpedGroup helped = new HelpedGroup();
    private final ParkingDriver parking = new ParkingDriver();
    private final int[] runsByLane = new int[2];

    private final GraphRunner runner = new GraphRunner(helped.workers, GRAPH, (job, lane) -> {
        if (job == DEPENDANT) {
            runsByLane[lane]++;
        } else {
            parking.meet(lane);
        }
    });

    @Actor
    public void drive(ZI_Result result) {
        helped.drive(runner::run);
        result.r2 = runsByLane[WorkerGroup.DRIVER_LANE];
        result.r1 = parking.wasParked();
    }

    @Actor
    public void help() {
        helped.help();
    }
}
