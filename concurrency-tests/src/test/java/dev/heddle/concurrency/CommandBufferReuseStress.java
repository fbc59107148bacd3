package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.scheduler.GraphRunner;
import dev.heddle.scheduler.HelpedGroup;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A helper fills its buffer, the driver replays and empties it, and the helper fills it again in the next stage. */
@JCStressTest
@Outcome(id = "a b c d, e f", expect = ACCEPTABLE, desc = "Each stage applied its own commands, whole and in order.")
@Outcome(expect = FORBIDDEN, desc = "A command was lost, torn, or left over from the stage before.")
@State
public class CommandBufferReuseStress {
    private final HelpedGroup helped = new HelpedGroup();
    private final CommandLanes lanes = new CommandLanes();

    @Actor
    public void drive(LL_Result result) {
        helped.drive(() -> {
            result.r1 = runStage(new String[][] {{"a", "b"}, {"c", "d"}});
            result.r2 = runStage(new String[][] {{"e"}, {"f"}});
        });
    }

    @Actor
    public void help() {
        helped.help();
    }

    private String runStage(String[][] textsBySystem) {
        Meeting onBothLanes = new Meeting();
        GraphRunner stage = helped.independent(2, (system, lane) -> {
            onBothLanes.attend();
            lanes.runSystem(system, lane, textsBySystem[system]);
        });
        stage.run();
        return lanes.endStage();
    }
}
