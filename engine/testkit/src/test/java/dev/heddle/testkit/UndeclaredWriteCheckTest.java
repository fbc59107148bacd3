package dev.heddle.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.Plugin;
import dev.heddle.testkit.Herd.Barn;
import dev.heddle.testkit.Herd.Position;
import dev.heddle.testkit.Herd.Stomach;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class UndeclaredWriteCheckTest {
    record Bell() {}

    @Test
    void passesACorrectAppAfterRunningEveryFrame() {
        List<Integer> frames = new ArrayList<>();

        AppCheck.of(new Herd())
                .withFrames(3)
                .beforeEachFrame((app, frame) -> frames.add(frame))
                .assertNoUndeclaredWrites();

        assertThat(frames).containsExactly(1, 2, 3);
    }

    @Test
    void findsAMutableComponentChangedThroughAReadHandle() {
        Entity victim = Herd.animal(7);

        assertFinds(
                herdWith(app -> app.addSystem(Stage.UPDATE, "cheat", system -> {
                    Query animals = system.query();
                    Read<Stomach> stomach = animals.read(Stomach.class);
                    return () -> stomach.get(animals.get(victim)).grass++;
                })),
                "Stomach of " + victim);
    }

    @Test
    void findsAMutableResourceChangedThroughAReadHandle() {
        assertFinds(herdWith(app -> app.addSystem(Stage.UPDATE, "cheat", UndeclaredWriteCheckTest::stealHay)), "Barn");
    }

    @Test
    void findsAColumnChangedThroughAReadHandle() {
        assertFinds(
                herdWith(app -> app.addSystem(Stage.UPDATE, "cheat", system -> {
                    Query animals = system.query();
                    Column<int[]> x = animals.read(Position.class).column("x", int[].class);
                    return () -> animals.parallelForEachBatch(batch -> x.array(batch)[batch.start()]++);
                })),
                "Position of " + Herd.animal(0));
    }

    @Test
    void aFailureHandlerCannotHideAFind() {
        assertFinds(
                herdWith(app -> app.onFailure(failure -> {})
                        .addSystem(Stage.UPDATE, "cheat", UndeclaredWriteCheckTest::stealHay)),
                "Barn");
    }

    @Test
    void findsAChangeByARunThatThenThrowsToAFailureHandler() {
        assertFinds(
                herdWith(app -> app.onFailure(failure -> {}).addSystem(Stage.UPDATE, "cheat", system -> {
                    Runnable steal = stealHay(system);
                    return () -> {
                        steal.run();
                        throw new IllegalStateException("handled");
                    };
                })),
                "Barn");
    }

    @Test
    void findsAChangeByACondition() {
        assertFinds(
                herdWith(app -> app.addSystem(Stage.UPDATE, "cheat", system -> {
                    system.runIf(condition -> {
                        ReadResource<Barn> barn = condition.readResource(Barn.class);
                        return () -> barn.get().hay-- > 0;
                    });
                    return () -> {};
                })),
                "Barn");
    }

    @Test
    void findsAChangeByAnObserverEvenWithAFailureHandler() {
        AppCheck check = herdWith(app -> app.onFailure(failure -> {}).addObserver(Bell.class, "cheat", system -> {
            Runnable steal = stealHay(system);
            return bell -> steal.run();
        }));

        assertFinds(check.beforeEachFrame((app, frame) -> app.inbox().send(new Bell())), "Barn");
    }

    @Test
    void findsAChangeByAnObserverThatTheInputTriggersDirectly() {
        AppCheck check = herdWith(app -> app.addObserver(Bell.class, "cheat", system -> {
            Runnable steal = stealHay(system);
            return bell -> steal.run();
        }));

        assertFinds(check.beforeEachFrame((app, frame) -> app.world().trigger(new Bell())), "Barn");
    }

    private static Runnable stealHay(SystemSetup system) {
        ReadResource<Barn> barn = system.readResource(Barn.class);
        return () -> barn.get().hay--;
    }

    private static AppCheck herdWith(Plugin fault) {
        return AppCheck.of(app -> app.addPlugin(new Herd()).addPlugin(fault));
    }

    private static void assertFinds(AppCheck check, String what) {
        assertThatThrownBy(check::assertNoUndeclaredWrites)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("'cheat'", what, "only declared to read");
    }
}
