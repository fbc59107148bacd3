package dev.heddle.bench.jmh.schedule;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.jmh.Profiled;
import dev.heddle.bench.jmh.schedule.Cells.Cell;
import dev.heddle.bench.jmh.schedule.LayeredGraph.Node;
import dev.heddle.profile.Profiler;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One frame of 100 systems in ten layers, each 10 to 200 µs of arithmetic. Nothing orders them but the components that
 * they read and write. A conflicting pair that runs out of order, even once, changes the final values.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class LayeredGraphBenchmark extends Defaults implements Profiled {
    private static final LayeredGraph GRAPH = LayeredGraph.generate(1);

    private record Input(Query query, Read<Cell> cell) {
        long value() {
            return cell.get(query.single()).value();
        }
    }

    @Param({"1", "2"})
    public int threads;

    private final Cells cells = new Cells(LayeredGraph.CELLS);
    private App app;
    private long frames;

    /** The most that any scheduler could gain over one thread on this graph. */
    public static double allowedSpeedUp(int threads) {
        return GRAPH.allowedSpeedUp(threads);
    }

    /** The app, for another benchmark to drive. */
    public static Profiled start(int threads) {
        LayeredGraphBenchmark graph = new LayeredGraphBenchmark();
        graph.threads = threads;
        graph.setUp();
        return graph;
    }

    @Setup
    public void setUp() {
        OtherSystems.run();
        App.Builder builder = App.builder().threads(threads);
        for (int index = 0; index < GRAPH.nodes().size(); index++) {
            Node node = GRAPH.nodes().get(index);
            builder.addSystem(Stage.UPDATE, "node " + index, system -> declare(system, node));
        }
        app = builder.build();
        cells.spawn(app.world());
    }

    private Runnable declare(SystemSetup system, Node node) {
        List<Input> inputs = node.reads().stream()
                .map(number -> cells.select(system.query(), number))
                .map(query -> new Input(query, query.read(Cell.class)))
                .toList();
        Query output = cells.select(system.query(), node.writes());
        Write<Cell> cell = output.write(Cell.class);
        // It reads before the work and writes after it, so that an overlap shows as well.
        return () -> output.forEach(row -> {
            long value = cell.get(row).value();
            for (Input input : inputs) {
                value = LayeredGraph.fold(value, input.value());
            }
            cell.set(row, new Cell(LayeredGraph.fold(value, node.work())));
        });
    }

    @Override
    public Profiler profiler() {
        return app.profiler();
    }

    @Override
    @Benchmark
    public void frame() {
        frames++;
        app.advance(Duration.ZERO);
    }

    @Override
    @TearDown
    public void checkAnswer() {
        app.close();
        if (!Arrays.equals(cells.values(app.world()), GRAPH.cellsAfter(frames))) {
            throw new AssertionError("The cells are not what " + frames + " frames in order would leave");
        }
    }
}
