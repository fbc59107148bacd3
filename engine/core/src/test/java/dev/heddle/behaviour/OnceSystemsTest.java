package dev.heddle.behaviour;

import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

class OnceSystemsTest {
    private final List<Long> tries = new ArrayList<>();

    @EachThreadCount
    void aSystemThatSucceedsRunsOnceAndItsFrameSeesItsWork(Apps apps) {
        List<Integer> counts = new ArrayList<>();
        App app = apps.build(b -> b.addOnce(PRE_UPDATE, "populate", system -> {
                    Commands commands = system.commands();
                    return () -> {
                        commands.spawn();
                        return true;
                    };
                })
                .addSystem(UPDATE, "count", system -> {
                    Query query = system.query();
                    return () -> counts.add(query.count());
                }));
        for (int frame = 0; frame < 5; frame++) {
            app.update();
        }
        assertThat(counts).containsExactly(1, 1, 1, 1, 1);
    }

    @EachThreadCount
    void itTriesAgainWithItsStateAndEveryTrysCommandsCount(Apps apps) {
        App app = apps.build(b -> b.addOnce(UPDATE, "retry", system -> {
            Commands commands = system.commands();
            ReadResource<Time> time = system.readResource(Time.class);
            AtomicInteger attempts = new AtomicInteger();
            return () -> {
                commands.spawn();
                tries.add(time.get().frame());
                return attempts.incrementAndGet() == 3;
            };
        }));
        for (int frame = 0; frame < 5; frame++) {
            app.update();
        }
        assertThat(tries).containsExactly(1L, 2L, 3L);
        assertThat(app.world().entityCount()).isEqualTo(3);
    }

    @EachThreadCount
    void inAFixedStageItTriesAgainOnTheNextStep(Apps apps) {
        App app = apps.build(b -> b.fixedStep(ofMillis(10)).addOnce(FIXED_UPDATE, "retry", system -> {
            ReadResource<Time> time = system.readResource(Time.class);
            return () -> {
                tries.add(time.get().steps());
                return tries.size() == 2;
            };
        }));
        app.advance(ofMillis(30));
        assertThat(tries).containsExactly(1L, 2L);
    }

    @EachThreadCount
    void aFalseConditionNeitherCallsNorRetiresIt(Apps apps) {
        App app = apps.build(b -> b.addOnce(UPDATE, "late", system -> {
            ReadResource<Time> time = system.readResource(Time.class);
            system.runIf(condition -> () -> time.get().frame() >= 3);
            return () -> tries.add(time.get().frame());
        }));
        for (int frame = 0; frame < 5; frame++) {
            app.update();
        }
        assertThat(tries).containsExactly(3L);
    }

    @EachThreadCount
    void onceDoneItNoLongerNeedsItsResources(Apps apps) {
        App app = apps.build(b -> b.addResource(new Score(1)).addOnce(UPDATE, "once", system -> {
            ReadResource<Score> score = system.readResource(Score.class);
            system.runIf(condition -> () -> score.get().value() > 0);
            return () -> tries.add((long) score.get().value());
        }));
        app.update();
        app.world().removeResource(Score.class);
        app.update();
        assertThat(tries).containsExactly(1L);
    }
}
