package dev.heddle.examples;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Query;
import dev.heddle.SendResult;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.profile.Figures;
import dev.heddle.profile.Profile;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private record Bell(int number) {}

    private record Ring() {}

    private final MeterRegistry registry = new SimpleMeterRegistry();

    @AutoClose
    private final App app = App.builder()
            .inboxCapacity(4)
            .addSystem(Stage.UPDATE, "ring twice", system -> {
                Query bells = system.query().with(Bell.class);
                return () -> bells.forEach(row -> {
                    row.commands().trigger(new Ring());
                    row.commands().trigger(new Ring());
                });
            })
            .addSystem(Stage.UPDATE, "never", system -> {
                system.runIf(condition -> () -> false);
                return () -> {};
            })
            .build();

    @BeforeEach
    void bind() {
        app.profiler().addListener(new Metrics(registry));
        app.profiler().start();
    }

    @Test
    void timersAgreeWithTheProfileAndLeaveOutSkippedTurns() {
        app.update();
        app.update();

        Profile profile = app.profiler().profile();
        assertAgree(registry.get("heddle.frame").timer(), profile.frames());
        assertAgree(registry.get("heddle.stage").tag("stage", "UPDATE").timer(), profile.stage(Stage.UPDATE));
        assertAgree(registry.get("heddle.system").tag("system", "ring twice").timer(), profile.system("ring twice"));
        assertThat(registry.find("heddle.system").tag("system", "never").timer())
                .isNull();
    }

    @Test
    void countsEachSystemsSkipsRowsAndCommands() {
        app.world().spawnBatch(5, Bell::new);
        app.update();
        app.update();

        assertThat(count("heddle.system.rows", "ring twice")).isEqualTo(10);
        assertThat(count("heddle.system.commands", "ring twice")).isEqualTo(20);
        assertThat(count("heddle.system.skips", "ring twice")).isZero();
        assertThat(count("heddle.system.skips", "never")).isEqualTo(2);
    }

    @Test
    void showsTheInboxsLatestDepthAndAllItsRefusals() {
        assertThat(Stream.generate(Ring::new).limit(7).map(app.inbox()::send).toList())
                .filteredOn(SendResult.FULL::equals)
                .hasSize(3);
        app.update();
        assertThat(registry.get("heddle.inbox.depth").gauge().value()).isEqualTo(4);
        app.update();

        assertThat(registry.get("heddle.inbox.depth").gauge().value()).isZero();
        assertThat(registry.get("heddle.inbox.refusals").counter().count()).isEqualTo(3);
    }

    private static void assertAgree(Timer timer, Figures figures) {
        assertThat(timer.count()).isEqualTo(2);
        assertThat((long) timer.totalTime(NANOSECONDS))
                .isEqualTo(figures.total().toNanos());
    }

    private double count(String name, String system) {
        return registry.get(name).tag("system", system).counter().count();
    }
}
