package dev.heddle.profile;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.heddle.Query;
import dev.heddle.app.App;
import dev.heddle.support.ChildJvm;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Waits;
import dev.heddle.support.WorkClock;
import dev.heddle.support.Worlds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest {
    /** A program for a JVM that lacks the recorder's module. */
    static final class WithoutRecorder {
        private WithoutRecorder() {}

        public static void main(String[] args) {
            App app = App.builder()
                    .addSystem(UPDATE, "spawn", recording(commands -> commands.spawn(new Enemy())))
                    .build();
            System.out.print(WorkClock.profile(app, 3).system("spawn").commands());
        }
    }

    private static List<RecordedEvent> named(List<RecordedEvent> events, String name) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals("dev.heddle." + name))
                .toList();
    }

    @Test
    void aRecordingGetsTheEventsOfMeasuredFramesEachOnItsOwnThread(@TempDir Path folder) throws IOException {
        CyclicBarrier both = new CyclicBarrier(2);
        Path file = folder.resolve("frames.jfr");
        try (Recording recording = new Recording();
                App app = App.builder()
                        .threads(2)
                        .alwaysParallel()
                        .addSystem(
                                UPDATE,
                                "driver's",
                                system -> doing(() -> Waits.meet(both)).setUp(system.onDriverThread()))
                        .addSystem(UPDATE, "</script><b>", system -> {
                            Query all = system.query();
                            return () -> {
                                Waits.meet(both);
                                all.forEach(row -> row.commands().trigger(new Ping(0)));
                            };
                        })
                        .build()) {
            Worlds.spawnNumbered(app.world(), 5);
            recording.start();
            app.update();
            app.profiler().start();
            app.inbox().send(new Ping(0));
            app.update();
            recording.stop();
            recording.dump(file);
        }

        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        long driver = Thread.currentThread().getId();
        assertThat(named(events, "Frame")).singleElement().satisfies(frame -> {
            assertThat(frame.getLong("frame")).isEqualTo(2);
            assertThat(named(events, "System"))
                    .allSatisfy(system ->
                            assertThat(system.getEndTime()).isBetween(frame.getStartTime(), frame.getEndTime()));
        });
        assertThat(named(events, "Drain"))
                .extracting(drain -> drain.getInt("inboxDepth"))
                .containsExactly(1);
        assertThat(named(events, "Stage"))
                .extracting(stage -> stage.getString("stage"))
                .containsExactly("UPDATE");
        assertThat(named(events, "Flush"))
                .extracting(flush -> flush.getInt("commands"))
                .containsExactly(5);
        assertThat(named(events, "System"))
                .extracting(system -> tuple(
                        system.getString("system"),
                        system.getLong("rows"),
                        system.getThread().getJavaThreadId() == driver))
                .containsExactlyInAnyOrder(tuple("driver's", 0L, true), tuple("</script><b>", 5L, false));
    }

    @Test
    void theProfilerWorksWhereTheRecordersModuleIsMissing() throws Exception {
        try (ChildJvm child = new ChildJvm(List.of("--limit-modules", "java.management"), WithoutRecorder.class)) {
            assertThat(child.finish()).containsExactly("3");
        }
    }
}
