package dev.heddle.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Snapshot;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataCollectorTest {
    record Age(int steps) {}

    record Adult() {}

    record Census(int agents) {}

    /**
     * One is born in each step. Each changes table at the age of 1 and dies at 3, so neither ids nor rows are in the
     * order of births.
     */
    private static final Plugin LIFE = app -> app.snapshotRules(rules -> rules.declare(Adult.class))
            .fixedStep(Duration.ofMillis(10))
            .addSystem(Stage.FIXED_UPDATE, "live", system -> {
                Query all = system.query();
                Write<Age> age = all.write(Age.class);
                Commands commands = system.commands();
                return () -> {
                    all.parallelForEach(row -> {
                        age.set(row, new Age(age.get(row).steps + 1));
                        if (age.get(row).steps == 3) {
                            row.commands().despawn(row.entity());
                        } else {
                            row.commands().insert(row.entity(), new Adult());
                        }
                    });
                    commands.spawn(new Age(0));
                };
            });

    @TempDir
    Path folder;

    private DataCollector collector(int every) throws IOException {
        return new DataCollector()
                .model(folder.resolve("model.csv"), every, Census.class, world -> new Census(world.entityCount()))
                .agents(
                        folder.resolve("agents.csv"),
                        every,
                        Age.class,
                        Age.class,
                        (world, agent) -> world.get(agent, Age.class));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachDueStepIsWrittenOnceHoweverTheAppIsDriven(boolean inOneFrame) throws IOException {
        try (DataCollector data = collector(3);
                App app = App.builder().addPlugin(LIFE).addPlugin(data).build()) {
            app.world().spawn(new Age(0));
            if (inOneFrame) {
                app.advance(Duration.ofMillis(60));
            } else {
                app.step(6);
            }
            app.advance(Duration.ZERO);
        }
        assertThat(folder.resolve("model.csv")).hasContent("step,agents\n0,1\n3,3\n6,3\n");
        assertThat(folder.resolve("agents.csv"))
                .hasContent("step,agent,steps\n0,1,0\n3,2,2\n3,3,1\n3,4,0\n6,5,2\n6,6,1\n6,7,0\n");
    }

    @Test
    void numbersSurviveASnapshotAndOnlyTheLivingTakeMemory() throws Exception {
        Path saved = folder.resolve("saved");
        try (DataCollector data = collector(100);
                App app = App.builder().addPlugin(LIFE).addPlugin(data).build()) {
            app.step(99);
            assertThat(app.world().resource(AgentNumbers.class).byEntity()).hasSize(3);
            Snapshot.take(app).writeTo(saved);
        }
        try (DataCollector data = collector(100);
                App app = App.builder().addPlugin(LIFE).addPlugin(data).build()) {
            Snapshot.readFrom(saved).restoreInto(app);
            assertThatThrownBy(() -> app.step(1)).cause().hasMessageContainingAll("step 99", "model.csv", "new file");
        }
        assertThat(folder.resolve("model.csv")).hasContent("step,agents\n0,0\n");
        assertThat(Sweep.of(List.of(new Age(0)), any -> LIFE, Census.class, world -> new Census(world.entityCount()))
                        .steps(1)
                        .branchFrom(Snapshot.readFrom(saved))
                        .reportTo(Writer.nullWriter())
                        .run(folder.resolve("sweep.csv")))
                .isEmpty();
        Files.delete(folder.resolve("model.csv"));
        Files.delete(folder.resolve("agents.csv"));
        try (DataCollector data = collector(100);
                App app = App.builder().addPlugin(LIFE).addPlugin(data).build()) {
            for (int rollback = 0; rollback < 2; rollback++) {
                assertThat(Snapshot.readFrom(saved).restoreInto(app)).isEmpty();
                app.step(1);
            }
        }
        assertThat(folder.resolve("agents.csv")).hasContent("step,agent,steps\n100,98,2\n100,99,1\n100,100,0\n");
    }

    @Test
    void aWorldThatWasSavedWithoutACollectorGetsNumbers() throws IOException {
        try (App plain = App.builder().addPlugin(LIFE).build();
                DataCollector data = collector(1);
                App app = App.builder().addPlugin(LIFE).addPlugin(data).build()) {
            plain.step(1);
            Snapshot.take(plain).restoreInto(app);
            app.step(1);
        }
        assertThat(folder.resolve("agents.csv")).hasContent("step,agent,steps\n1,1,0\n2,1,1\n2,2,0\n");
    }

    @Test
    void misuseNamesTheFix() throws IOException {
        record Clash(int step) {}
        try (DataCollector data = collector(1)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> data.model(folder.resolve("model.csv"), 1, Age.class, world -> null))
                    .withMessageContaining("its own file");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> data.model(folder.resolve("x.csv"), 1, Clash.class, world -> null))
                    .withMessageContaining("Rename");
            App.builder().addPlugin(data);
            assertThatIllegalStateException()
                    .isThrownBy(() -> App.builder().addPlugin(data))
                    .withMessageContaining("one for each app");
        }
    }
}
