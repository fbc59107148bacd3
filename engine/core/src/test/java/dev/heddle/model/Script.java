package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.model.AppSpec.Action;
import dev.heddle.model.AppSpec.Body;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.Loop;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.Use;
import dev.heddle.model.Command.Verb;
import dev.heddle.model.Handles.Cursor;
import dev.heddle.model.Handles.Reader;
import dev.heddle.model.Handles.Resource;
import dev.heddle.model.Handles.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The user code of one generated system or observer. All that it sees goes into its digest, and the digest decides all
 * that it does, so one wrong read shows at the end of the frame.
 */
final class Script {
    /** Later runs only read, so that every cascade of observers ends. */
    private static final int ACTIVE_RUNS = 8;

    /** A loop over more rows spawns nothing, and a reader with more messages only reads, so that worlds stay small. */
    private static final int CROWD = 24;

    private record Pass(Loop loop, Rows rows, Rows lookup) {}

    private final String name;
    private final Body body;
    private final Map<String, Long> digests;
    private final Supplier<AtomicLong> digest;
    private final Supplier<AtomicLong> runs;
    private final Supplier<List<Duration>> time;
    private final List<Resource> resources = new ArrayList<>();
    private final List<Reader> readers = new ArrayList<>();
    private final Map<Kind, BiConsumer<Cursor, Object>> writers = new EnumMap<>(Kind.class);
    private final List<Pass> passes = new ArrayList<>();
    private final List<Function<Entity, List<Entity>>> sources;
    private final Consumer<Command> commands;
    private final Consumer<Command> world;
    private final Function<Command, Entity> spawner;

    /** Sets a script up, which will put each new value of its digest in a map, under its name. */
    Script(String name, Body body, Handles handles, Map<String, Long> digests) {
        this.name = name;
        this.body = body;
        this.digests = digests;
        digest = handles.local("digest", name.hashCode());
        runs = handles.local("runs", 0);
        time = handles.time();
        body.resources().forEach(use -> resources.add(handles.resource(use.kind(), use.writes())));
        body.readers().forEach(reader -> readers.add(handles.reader(reader.topic())));
        body.messagesWritten().forEach(kind -> writers.put(kind, handles.writer(kind)));
        for (Loop loop : body.loops()) {
            Rows lookup = loop.lookup() == null ? null : handles.query(loop.lookup(), Style.FOR_EACH);
            passes.add(new Pass(loop, handles.query(loop.query(), loop.style()), lookup));
        }
        sources = Stream.of(Kind.FOLLOWS, Kind.OWNED, Kind.PARENT)
                .map(handles::sources)
                .toList();
        commands = handles.commands();
        world = body.exclusive() ? handles.world() : null;
        spawner = body.holdsSpawner() ? handles.spawner() : null;
    }

    BooleanSupplier condition(ConditionSpec spec, Handles handles) {
        BooleanSupplier inState = spec.state() == null ? () -> true : handles.inState(spec.state());
        Resource resource = spec.resource() == null ? null : handles.resource(spec.resource(), false);
        Rows rows = spec.query() == null ? null : handles.query(spec.query(), Style.FOR_EACH);
        return () -> {
            see(resource == null ? 0 : resource.look().hashCode());
            long seen = see(rows == null ? 0 : rows.count());
            if (spec.mayThrow() && seen % 5 == 0) {
                throw new PlannedFailure();
            }
            return inState.getAsBoolean() && seen % 3 != 0;
        };
    }

    /** Says whether a run-once system is done. */
    boolean run() {
        see(time.get().hashCode());
        resources.forEach(resource -> see(resource.look().hashCode()));
        boolean active = runs.get().incrementAndGet() <= ACTIVE_RUNS;
        for (int index = 0; index < readers.size(); index++) {
            read(readers.get(index), active ? body.readers().get(index).actions() : List.of());
        }
        if (active) {
            passes.forEach(this::loop);
            writeResources();
            long seen = see(0);
            see(act(body.actions(), seen, null, true));
        }
        return see(0) % 2 == 0;
    }

    void observe(Object event) {
        see(event.hashCode());
        run();
    }

    /** Adds a value to the digest, and returns the new digest. */
    private long see(long value) {
        long seen = digest.get().accumulateAndGet(value, Script::mix);
        digests.put(name, seen);
        return seen;
    }

    private void writeResources() {
        for (int index = 0; index < resources.size(); index++) {
            Use use = body.resources().get(index);
            long seen = see(index);
            if (use.writes() && seen % 4 != 0) {
                resources.get(index).set(use.kind().make(seen));
            }
        }
    }

    private void read(Reader reader, List<Action> actions) {
        int backlog = reader.backlog();
        see(mix(backlog, reader.missed()));
        reader.forEach(message -> see(act(backlog < CROWD ? actions : List.of(), see(message.hashCode()), null, true)));
    }

    private void loop(Pass pass) {
        int count = pass.rows().count();
        long start = see(count);
        pass.rows().visit(row -> visit(pass, row, start, count < CROWD)).forEach(this::see);
    }

    /** It may run on any thread, so it changes no field. */
    private long visit(Pass pass, Cursor row, long start, boolean maySpawn) {
        long seen = start;
        for (Resource resource : resources) {
            seen = mix(seen, Objects.hashCode(resource.look().value()));
        }
        for (Function<Entity, List<Entity>> relation : sources) {
            seen = mix(seen, relation.apply(row.entity()).hashCode());
        }
        if (pass.lookup() != null) {
            Cursor other = pass.lookup().get(Kind.guess(mix(seen, row.entity().bits())));
            seen = other == null ? seen : readAndWrite(pass.loop().lookup(), other, seen);
        }
        seen = readAndWrite(pass.loop().query(), row, seen);
        return act(pass.loop().actions(), seen, row, maySpawn);
    }

    private static long readAndWrite(QuerySpec query, Cursor row, long start) {
        long seen = mix(start, row.entity().bits());
        for (Use use : query.uses()) {
            Object value = row.get(use.kind());
            seen = mix(seen, value == null ? -1 : Kind.stableHash(value));
            if (value != null && use.writes() && seen % 3 == 0) {
                row.set(use.kind(), use.kind().make(seen >>> 8));
            } else if (value != null && use.writes() && seen % 3 == 1) {
                seen = mix(seen, row.setIfDifferent(use.kind(), use.kind().make(seen >>> 8)) ? 1 : 0);
            }
        }
        return seen;
    }

    /** The row is null outside a loop. */
    private long act(List<Action> actions, long start, Cursor row, boolean maySpawn) {
        long seen = start;
        Entity inHand = row == null ? Kind.guess(start) : row.entity();
        for (Action action : actions) {
            seen = mix(seen, inHand.bits());
            boolean spawns = Arrays.asList(Verb.SPAWN, Verb.SPAWN_WITH_ID, Verb.SPAWN_PREFAB, Verb.CLONE, Verb.DELAY)
                    .contains(action.verb());
            if (seen % action.oneIn() != 0 || (spawns && !maySpawn)) {
                continue;
            }
            Entity target = action.guessesTarget() ? Kind.guess(seen >>> 24) : inHand;
            Command command = new Command(action.verb(), target, action.kinds(), seen >>> 8);
            switch (action.effect()) {
                case RECORD -> {
                    if (action.verb() == Verb.SPAWN_WITH_ID) {
                        inHand = spawner.apply(command);
                    } else if (row == null) {
                        commands.accept(command);
                    } else {
                        row.record(command);
                    }
                }
                case APPLY_DIRECTLY -> world.accept(command);
                case WRITE_MESSAGE -> writers.get(action.kinds().get(0)).accept(row, command.values()[0]);
                case THROW -> throw new PlannedFailure();
            }
        }
        return mix(seen, inHand.bits());
    }

    /** Never negative. */
    private static long mix(long digest, long value) {
        long mixed = (digest * 31 + value + 1) * 0x9E3779B97F4A7C15L;
        return ((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 9;
    }
}
