package dev.heddle.edges;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.updateUntilTheDirectiveIsDecided;
import static dev.heddle.support.Worlds.valuesOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.internal.query.jit.InliningDirective;
import dev.heddle.support.ChildJvm;
import dev.heddle.support.Components.Health;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts a JVM, since the directive is added once in each. */
class InliningDirectiveTest {
    /** Prints how many directives name Heddle's loops, and what a loop computed. */
    static final class Program {
        public static void main(String[] args) throws Exception {
            try (App app = App.builder()
                    .addSystem(UPDATE, "double", system -> {
                        Query query = system.query();
                        Write<Health> health = query.write(Health.class);
                        return () -> query.forEach(row ->
                                health.set(row, new Health(2 * health.get(row).value())));
                    })
                    .build()) {
                int rows = Integer.getInteger("rows", 20_000);
                Entity third = spawnNumbered(app.world(), rows).get(2);
                if (rows > 10_000) {
                    updateUntilTheDirectiveIsDecided(app);
                    app.world().insert(third, new Health(2));
                }
                app.update();
                App.builder().build().close();
                System.out.print(
                        (ModuleLayer.boot().findModule("java.management").isPresent() ? Jmx.directives() : 0) + " "
                                + valuesOf(app.world(), Health.class).get(2).value());
            }
        }
    }

    /** Runs a loop until the optimising compiler has compiled it. */
    static final class HotLoop {
        public static void main(String[] args) {
            try (App app = App.builder()
                    .threads(1)
                    .addSystem(UPDATE, "raise", system -> {
                        Query query = system.query();
                        Write<Health> health = query.write(Health.class);
                        return () -> query.forEach(row ->
                                health.set(row, new Health(health.get(row).value() + 1)));
                    })
                    .build()) {
                spawnNumbered(app.world(), 1_000);
                updateUntilTheDirectiveIsDecided(app);
                for (int frame = 0; frame < 2_000; frame++) {
                    app.update();
                }
            }
        }
    }

    static final class Jmx {
        static long directives() throws JMException {
            return ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesPrint",
                            null,
                            null)
                    .toString()
                    .lines()
                    .filter(line -> line.contains("matching:") && line.contains("RowLoopTemplate"))
                    .count();
        }
    }

    private static String outputWith(String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of(options));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Program.class.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void itIsAddedOnceWithoutAWordAndLeavesNoFile(@TempDir Path temp) throws Exception {
        Path spaced = Files.createDirectory(temp.resolve("with a space"));
        assertThat(outputWith("-Djava.io.tmpdir=" + spaced)).isEqualTo("1 4");
        assertThat(spaced).isEmptyDirectory();
    }

    @Test
    void aSmallAppDoesNotWaitForItUnlessItAsks() throws Exception {
        assertThat(outputWith("-Drows=3")).isEqualTo("0 4");
        assertThat(outputWith("-Drows=3", "-Ddev.heddle.inlineLoops=true")).isEqualTo("1 4");
    }

    /** Prints the directive's status before its first loop, after it, and after adding a directive of its own. */
    static final class Displacing {
        public static void main(String[] args) throws Exception {
            System.out.println(InliningDirective.status());
            HotLoop.main(args);
            System.out.println(InliningDirective.status());
            Path own = Files.writeString(
                    Path.of(args[0], "own.json"), "[{match: \"*.*\", c2: {inline: \"+java/util/*.*\"}}]");
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {own.toString()}},
                            new String[] {String[].class.getName()});
            System.out.println(InliningDirective.status());
        }
    }

    @Test
    void itKnowsWhenAnotherDirectiveHasDisplacedIt(@TempDir Path temp) throws Exception {
        try (ChildJvm child = new ChildJvm(List.of("-Xmx64m"), Displacing.class, temp)) {
            assertThat(child.finish()).containsExactly("NOT_NEEDED_YET", "IN_FORCE", "DISPLACED");
        }
    }

    /** The methods that the compiler says it inlined because it was told to. */
    private static List<String> forcedInlines(boolean isSwitchedOn) throws Exception {
        List<String> options = List.of(
                "-Xmx64m",
                "-Xbatch",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+PrintInlining",
                "-Ddev.heddle.inlineLoops=" + isSwitchedOn);
        try (ChildJvm child = new ChildJvm(options, HotLoop.class)) {
            return child.finish().stream()
                    .filter(line -> line.contains("force inline by CompileCommand"))
                    .toList();
        }
    }

    @Test
    void theCompilerObeysItForTheBodyTheHandlesAndTheRow() throws Exception {
        assertThat(String.join("\n", forcedInlines(true)))
                .containsPattern("HotLoop::lambda\\$")
                .containsPattern("HandleTemplate\\S*::get ")
                .containsPattern("HandleTemplate\\S*::set ")
                .containsPattern("BoundRow\\S*::read ");
        assertThat(forcedInlines(false)).isEmpty();
    }

    @Test
    void loopsWorkWhenItIsSwitchedOff() throws Exception {
        assertThat(outputWith("-Ddev.heddle.inlineLoops=false")).isEqualTo("0 4");
    }

    @Test
    void loopsWorkWhenItsFileCannotBeWritten(@TempDir Path temp) throws Exception {
        // Newer JDKs print a warning of their own about the directory first.
        assertThat(outputWith("-Djava.io.tmpdir=" + temp.resolve("missing"))).endsWith("0 4");
    }

    @Test
    void loopsWorkInARuntimeWithoutJmx() throws Exception {
        assertThat(outputWith("--limit-modules=java.base")).isEqualTo("0 4");
    }
}
