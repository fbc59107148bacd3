package dev.heddle.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.testkit.Herd.Barn;
import dev.heddle.testkit.Herd.Brand;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DeterminismCheckTest {
    @Test
    void passesACorrectAppAfterRunningAndClosingEveryRun() {
        List<App> advanced = new ArrayList<>();

        AppCheck.of(new Herd())
                .withFrames(5)
                .beforeEachFrame((app, frame) -> advanced.add(app))
                .assertDeterministic();

        int runs = 1 + 3 + 8;
        assertThat(advanced).hasSize(5 * runs);
        assertThat(Set.copyOf(advanced)).hasSize(runs).allMatch(App::isClosed);
    }

    @Test
    void stopsWhenTheAppClosesItself() {
        List<Integer> frames = new ArrayList<>();

        herdWith(app -> app.addSystem(Stage.UPDATE, "quit", system -> system.commands()::closeApp))
                .beforeEachFrame((app, frame) -> frames.add(frame))
                .assertDeterministic();

        assertThat(frames).containsOnly(1);
    }

    @Test
    void findsSystemsThatShareACapturedVariable() {
        AppCheck check = herdWith(app -> {
            AtomicInteger shared = new AtomicInteger();
            app.addSystem(Stage.UPDATE, "publish", system -> {
                ReadResource<Time> time = system.readResource(Time.class);
                return () -> shared.set(time.get().frame() < 3 ? 0 : 1);
            });
            app.addSystem(Stage.UPDATE, "copy", system -> {
                Query animals = system.query();
                Write<Brand> brand = animals.write(Brand.class);
                return () -> animals.forEach(row -> brand.set(row, new Brand(shared.get())));
            });
        });

        assertThatThrownBy(check::assertDeterministic)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("shuffleSchedule(", "frame 3,", "after UPDATE", "Brand of " + Herd.animal(0));
    }

    @Test
    void findsACapturedCounterInAParallelLoop() {
        AppCheck check = herdWith(app -> app.addSystem(Stage.POST_UPDATE, "number", system -> {
            AtomicInteger next = new AtomicInteger();
            Query animals = system.query();
            Write<Brand> brand = animals.write(Brand.class);
            return () -> animals.parallelForEach(row -> brand.set(row, new Brand(next.getAndIncrement())));
        }));

        assertThatThrownBy(check::assertDeterministic)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("frame 1,", "after POST_UPDATE", "Brand of " + Herd.animal(0));
    }

    @Test
    void findsAResourceThatDiffersFromRunToRunDuringStartup() {
        AtomicInteger runs = new AtomicInteger();
        AppCheck check = herdWith(app -> app.addSystem(Stage.STARTUP, "stock", system -> {
            WriteResource<Barn> barn = system.writeResource(Barn.class);
            return () -> barn.get().hay = runs.incrementAndGet();
        }));

        assertThatThrownBy(check.withShuffles(0).withThreads(1)::assertDeterministic)
                .hasMessageContainingAll("threads(1)", "frame 0,", "after STARTUP", "the resource Barn");
    }

    @Test
    void namesAnEntityThatOnlyOneRunHas() {
        Entity victim = Herd.animal(7);
        AtomicInteger runs = new AtomicInteger();
        AppCheck check = herdWith(app -> app.addSystem(Stage.UPDATE, "cull", system -> {
            Commands commands = system.commands();
            return runs.incrementAndGet() == 1 ? () -> {} : () -> commands.despawn(victim);
        }));

        assertThatThrownBy(check::assertDeterministic)
                .hasMessageContainingAll("frame 1,", "after UPDATE", victim + " is missing");
    }

    @Test
    void anErrorThatOnlyAShuffledRunThrowsSaysWhichRun() {
        AppCheck check = herdWith(app -> {
            AtomicInteger prepared = new AtomicInteger();
            app.addSystem(Stage.UPDATE, "prepare", system -> prepared::incrementAndGet)
                    .addSystem(Stage.UPDATE, "use", system -> () -> {
                        if (prepared.get() == 0) {
                            throw new IllegalStateException("not prepared");
                        }
                    });
        });

        assertThatThrownBy(check::assertDeterministic)
                .hasMessage("not prepared")
                .hasStackTraceContaining("with shuffleSchedule(");
    }

    @Test
    void refusesSettingsThatAreOutOfRange() {
        AppCheck check = AppCheck.of(new Herd());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> check.withFrames(-1))
                .withMessageContaining("frames");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> check.withShuffles(-1))
                .withMessageContaining("shuffles");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> check.withThreads(2, 0))
                .withMessageContaining("[2, 0]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> check.withThreads())
                .withMessageContaining("[]");
    }

    private static AppCheck herdWith(Plugin fault) {
        return AppCheck.of(app -> app.addPlugin(new Herd()).addPlugin(fault));
    }

    @Test
    void inputThatClosesTheAppEndsTheRun() {
        List<Integer> frames = new ArrayList<>();
        AppCheck.of(app -> {})
                .withShuffles(0)
                .withThreads(2)
                .beforeEachFrame((app, frame) -> {
                    frames.add(frame);
                    app.close();
                })
                .assertDeterministic();
        assertThat(frames).containsExactly(1, 1);
    }

    @Test
    void actionsBeforeEachFrameAddUp() {
        List<String> calls = new ArrayList<>();

        AppCheck.of(builder -> {})
                .withFrames(2)
                .beforeEachFrame((app, frame) -> calls.add("a" + frame))
                .beforeEachFrame((app, frame) -> calls.add("b" + frame))
                .assertNoUndeclaredWrites();

        assertThat(calls).containsExactly("a1", "b1", "a2", "b2");
    }
}
