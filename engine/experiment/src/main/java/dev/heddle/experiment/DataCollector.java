package dev.heddle.experiment;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.time.Time;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.FileWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;

/**
 * A plugin that streams a model's values to CSV files, at step 0 and every so many fixed steps. A step's rows show the
 * world just before the next step, or at the end of the frame if that comes first. No step is written twice, even after
 * a rollback. Step 0 replaces what a file holds, and an app that starts later fails unless its files are new.
 *
 * <p>Declare its files, add it to one builder, and close it after the app. It is for one thread at a time. Fields may
 * be numbers, booleans, strings, enums and records of those.
 */
public final class DataCollector implements Plugin, Closeable {
    private interface Rows {
        void write(World world, long step, Writer out) throws IOException;
    }

    private record Table(Path file, Writer out, String header, int everySteps, Rows rows) {}

    private final List<Table> tables = new ArrayList<>();
    private final Set<Class<?>> agentTypes = new LinkedHashSet<>();
    private boolean isAdded;
    private boolean isClosed;
    private long lastStep = -1;

    /** A collector with no files yet. */
    public DataCollector() {}

    /**
     * Starts a file with one row for each collected step: the column {@code step}, and then the record's fields.
     *
     * @throws IllegalArgumentException if the interval is below 1, the file is in use, or a field cannot be a column
     * @throws IllegalStateException if the collector has been added to a builder
     */
    public <R extends Record> DataCollector model(Path file, int everySteps, Class<R> row, Function<World, R> values)
            throws IOException {
        requireNonNull(values, "The function is null.");
        Columns<R> columns = new Columns<>(row);
        return add(
                file,
                everySteps,
                CsvText.header(List.of("step"), columns.names()),
                (world, step, out) -> out.write(CsvText.line(List.of(step), columns.valuesOf(values.apply(world)))));
    }

    /**
     * Starts a file with one row for each collected step and agent: the columns {@code step} and {@code agent}, and
     * then the record's fields. Agents are numbered from 1 in the order of their births, across all files, and
     * snapshots hold the numbers. It throws as {@link #model} does.
     *
     * @param agentType a component that each of these agents has for life
     */
    public <R extends Record> DataCollector agents(
            Path file, int everySteps, Class<?> agentType, Class<R> row, BiFunction<World, Entity, R> values)
            throws IOException {
        requireNonNull(values, "The function is null.");
        requireNonNull(agentType, "The agents' type is null.");
        Columns<R> columns = new Columns<>(row);
        add(file, everySteps, CsvText.header(List.of("step", "agent"), columns.names()), (world, step, out) -> {
            Query agents = world.query().with(agentType);
            AgentNumbers numbers = AgentNumbers.of(world);
            // A world that was saved without a collector has agents whose births nobody saw.
            agents.forEach(agent -> numbers.add(agent.entity()));
            for (Map.Entry<Entity, Long> agent : numbers.byEntity().entrySet()) {
                if (agents.get(agent.getKey()) != null) {
                    out.write(CsvText.line(
                            List.of(step, agent.getValue()), columns.valuesOf(values.apply(world, agent.getKey()))));
                }
            }
        });
        agentTypes.add(agentType);
        return this;
    }

    private DataCollector add(Path file, int everySteps, String header, Rows rows) throws IOException {
        requireUnused();
        if (everySteps < 1) {
            throw new IllegalArgumentException("Cannot collect every " + everySteps + " steps; give 1 or more.");
        }
        for (Table other : tables) {
            if (Files.exists(file) && Files.isSameFile(file, other.file)) {
                throw new IllegalArgumentException(
                        "The collector writes " + file + " already. Give each table its own file.");
            }
        }
        // Unlike a channel, this stream is not closed by an interrupt of the thread that drives the app.
        Writer out = new BufferedWriter(new FileWriter(file.toFile(), StandardCharsets.UTF_8, /* append= */ true));
        tables.add(new Table(file, out, header, everySteps, rows));
        return this;
    }

    private void requireUnused() {
        if (isAdded || isClosed) {
            throw new IllegalStateException(
                    "This collector is closed, or belongs to an app already. Make one for each app, and declare its files before you add it.");
        }
    }

    @Override
    public void addTo(App.Builder app) {
        requireUnused();
        isAdded = true;
        AgentNumbers.follow(app, agentTypes);
        Stage atStart = Stage.named("COLLECT_AT_START");
        Stage beforeStep = Stage.named("COLLECT_BEFORE_STEP");
        Stage atEnd = Stage.named("COLLECT_AT_END");
        app.addStageBefore(Stage.FIRST, atStart)
                .addStageBefore(Stage.BEFORE_FIXED_STEP, beforeStep)
                .addStageAfter(Stage.LAST, atEnd);
        for (Stage stage : List.of(atStart, beforeStep, atEnd)) {
            app.addSystem(stage, "heddle." + stage.name().toLowerCase(Locale.ROOT), system -> {
                World world = system.world();
                return () -> collect(world);
            });
        }
    }

    private void collect(World world) {
        long step = world.resource(Time.class).steps();
        if (step <= lastStep) {
            return;
        }
        if (isClosed) {
            throw new IllegalStateException(
                    "The collector is closed, so step " + step + " would be lost. Close it after the app.");
        }
        boolean isFirst = lastStep < 0;
        for (Table table : tables) {
            if (isFirst && step > 0 && table.file.toFile().length() > 0) {
                throw new IllegalStateException("Collecting starts at step " + step + ", and would erase what "
                        + table.file + " holds of the steps before. Give this app a new file, or delete that one.");
            }
        }
        lastStep = step;
        for (Table table : tables) {
            try {
                if (isFirst) {
                    new FileOutputStream(table.file.toFile()).close();
                    table.out.write(table.header);
                }
                if (step % table.everySteps == 0) {
                    table.rows.write(world, step, table.out);
                    table.out.flush();
                }
            } catch (IOException failed) {
                throw new UncheckedIOException("Step " + step + " was not written to " + table.file + ".", failed);
            }
        }
    }

    /** Closes its files. */
    @Override
    public void close() throws IOException {
        isClosed = true;
        IOUtils.close(tables.stream().map(Table::out).toArray(Closeable[]::new));
    }
}
