package dev.heddle.behaviour;

import static dev.heddle.Stage.FIRST;
import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.SystemSetup;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

class OrderingTest {
    private final List<String> log = new CopyOnWriteArrayList<>();

    /** A system that conflicts with every other of its kind, so that the log shows the total order. */
    private Plugin logging(String name, Consumer<SystemSetup> constraints) {
        return b -> b.addSystem(UPDATE, name, system -> {
            system.writeResource(Score.class);
            constraints.accept(system);
            return () -> log.add(name);
        });
    }

    private Plugin logging(String name) {
        return logging(name, system -> {});
    }

    private List<String> orderOf(Apps apps, Plugin... systems) {
        log.clear();
        apps.build(b -> Stream.of(systems).forEach(b::addPlugin)).update();
        return log;
    }

    @EachThreadCount
    void theEarliestRegisteredSystemWhoseConstraintsAreMetGoesNext(Apps apps) {
        Plugin first = logging("a", system -> system.after("c"));
        assertThat(orderOf(apps, first, logging("b", system -> system.after("c")), logging("c")))
                .containsExactly("c", "a", "b");
        assertThat(orderOf(apps, first, logging("b"), logging("c"))).containsExactly("b", "c", "a");
        assertThat(orderOf(apps, logging("a"), logging("b"), logging("c", system -> system.before("a"))))
                .containsExactly("b", "c", "a");
    }

    @EachThreadCount
    void aSetStandsForAllItsMembers(Apps apps) {
        assertThat(orderOf(
                        apps,
                        logging("draw", system -> system.after("physics")),
                        logging("move", system -> system.inSet("physics")),
                        logging("collide", system -> system.inSet("physics")),
                        logging("input", system -> system.before("physics"))))
                .containsExactly("input", "move", "collide", "draw");
    }

    @EachThreadCount
    void aConstraintThatTheStagesAlreadyMeetIsAllowed(Apps apps) {
        assertThat(orderOf(
                        apps,
                        logging("a", system -> system.after("early").before("late")),
                        b -> b.addSystem(LAST, "late", doing(() -> log.add("late")))
                                .addSystem(FIRST, "early", doing(() -> log.add("early")))))
                .containsExactly("early", "a", "late");
    }

    @EachThreadCount
    void conditionsAreTestedInOrderUpToTheFirstThatFails(Apps apps) {
        assertThat(orderOf(
                        apps,
                        logging(
                                "skipped",
                                system -> system.runIf(condition -> () -> log.add("yes"))
                                        .runIf(condition -> () -> !log.add("no"))
                                        .runIf(condition -> () -> log.add("never"))),
                        logging("next", system -> system.after("skipped"))))
                .containsExactly("yes", "no", "next");
    }

    @EachThreadCount
    void aCycleFailsTheBuildAndIsShownAsAPath(Apps apps) {
        assertIllegalState(
                () -> orderOf(
                        apps,
                        logging("a", system -> system.before("b")),
                        logging("b", system -> system.before("c")),
                        logging("c", system -> system.before("a"))),
                "cycle",
                "UPDATE",
                "'a' -> 'b'",
                "'b' -> 'c'",
                "'c' -> 'a'");
        assertIllegalState(() -> orderOf(apps, logging("a", system -> system.after("a"))), "cycle", "'a'");
    }

    @EachThreadCount
    void aDuplicateNameFailsTheBuild(Apps apps) {
        assertIllegalState(() -> orderOf(apps, logging("a"), logging("a")), "'a'", "duplicate");
        assertIllegalState(
                () -> orderOf(apps, logging("a"), b -> b.addObserver(Ping.class, "a", system -> ping -> {})),
                "'a'",
                "duplicate");
        assertIllegalState(
                () -> orderOf(apps, logging("a"), logging("b", system -> system.inSet("a"))),
                "'a'",
                "a system and a set");
    }

    @EachThreadCount
    void anUnknownNameFailsTheBuildWithTheNearestOne(Apps apps) {
        assertIllegalState(
                () -> orderOf(apps, logging("move"), logging("draw", system -> system.after("mvoe"))),
                "'draw'",
                "'mvoe'",
                "Did you mean 'move'");
    }

    @EachThreadCount
    void aConstraintAgainstTheOrderOfStagesFailsTheBuild(Apps apps) {
        assertIllegalState(
                () -> orderOf(
                        apps,
                        logging("a", system -> system.after("late")),
                        b -> b.addSystem(LAST, "late", doing(() -> {}))),
                "'a'",
                "'late'",
                "UPDATE",
                "LAST");
    }
}
