package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.model.AppSpec.Action;
import dev.heddle.model.AppSpec.Body;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.Loop;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Use;
import dev.heddle.model.Command.Verb;
import dev.heddle.model.Handles.Cursor;
import dev.heddle.model.Handles.Resource;
import dev.heddle.model.Handles.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The user code of one generated system or observer. All that it sees goes into its digest, and the digest decides all
 * that it does, so one wrong read shows at the end of the frame.
 */
final class Script {
    /** Later runs only read, so that every cascade of observers ends. */
    private static final int ACTIVE_RUNS = 5;

    /** A loop over more rows spawns nothing, so that worlds stay small. */
    private static final int CROWD = 24;

    private record Pass(Loop loop, Rows rows, Rows lookup) {}

    private final Body body;
    private final List<Resource> resources = new ArrayList<>();
    private final List<Pass> passes = new ArrayList<>();
    private final Consumer<Command> commands;
    private final Function<Command, Entity> spawner;
    private long digest;
    private int runs;

    Script(String name, Body body, Handles handles) {
        this.body = body;
        digest = name.hashCode();
        for (Use use : body.resources()) {
            resources.add(handles.resource(use.kind(), use.writes()));
        }
        for (Loop loop : body.loops()) {
            Rows lookup = loop.lookup() == null ? null : handles.query(loop.lookup());
            passes.add(new Pass(loop, handles.query(loop.query()), lookup));
        }
        commands = handles.commands();
        spawner = body.holdsSpawner() ? handles.spawner() : null;
    }

    long digest() {
        return digest;
    }

    BooleanSupplier condition(ConditionSpec spec, Handles handles) {
        Resource resource = spec.resource() == null ? null : handles.resource(spec.resource(), false);
        Rows rows = spec.query() == null ? null : handles.query(spec.query());
        return () -> {
            digest = mix(digest, resource == null ? 0 : resource.look().hashCode());
            digest = mix(digest, rows == null ? 0 : rows.count());
            return digest % 3 != 0;
        };
    }

    void run() {
        digest = mix(digest, ++runs);
        resources.forEach(resource -> digest = mix(digest, resource.look().hashCode()));
        if (runs > ACTIVE_RUNS) {
            return;
        }
        passes.forEach(this::loop);
        for (int index = 0; index < resources.size(); index++) {
            Use use = body.resources().get(index);
            if (use.writes() && mix(digest, index) % 4 != 0) {
                resources.get(index).set(use.kind().make(digest));
            }
        }
        digest = act(body.actions(), digest, guess(digest), commands, true);
    }

    void observe(Object event) {
        digest = mix(digest, event.hashCode());
        run();
    }

    private void loop(Pass pass) {
        int count = pass.rows().count();
        long start = mix(digest, count);
        digest = start;
        for (long result : pass.rows().visit(pass.loop().style(), row -> visit(pass, row, start, count < CROWD))) {
            digest = mix(digest, result);
        }
    }

    /** It may run on any thread, so it changes no field. */
    private long visit(Pass pass, Cursor row, long start, boolean maySpawn) {
        long seen = start;
        for (Resource resource : resources) {
            seen = mix(seen, Objects.hashCode(resource.look().value()));
        }
        if (pass.lookup() != null) {
            Cursor other = pass.lookup().get(guess(mix(seen, row.entity().bits())));
            seen = other == null ? seen : readAndWrite(pass.loop().lookup(), other, seen);
        }
        seen = readAndWrite(pass.loop().query(), row, seen);
        return act(pass.loop().actions(), seen, row.entity(), row::record, maySpawn);
    }

    private static long readAndWrite(QuerySpec query, Cursor row, long start) {
        long seen = mix(start, row.entity().bits());
        for (Use use : query.uses()) {
            Object value = row.get(use.kind());
            seen = mix(seen, value == null ? -1 : value.hashCode());
            if (value != null && use.writes() && seen % 3 == 0) {
                row.set(use.kind(), use.kind().make(seen >>> 8));
            } else if (value != null && use.writes() && seen % 3 == 1) {
                seen = mix(seen, row.setIfDifferent(use.kind(), use.kind().make(seen >>> 8)) ? 1 : 0);
            }
        }
        return seen;
    }

    private long act(List<Action> actions, long start, Entity first, Consumer<Command> recorder, boolean maySpawn) {
        long seen = start;
        Entity inHand = first;
        for (Action action : actions) {
            seen = mix(seen, inHand.bits());
            boolean spawns = action.verb() == Verb.SPAWN || action.verb() == Verb.SPAWN_WITH_ID;
            if (seen % action.oneIn() != 0 || (spawns && !maySpawn)) {
                continue;
            }
            Entity target = action.guessesTarget() ? guess(seen) : inHand;
            Command command = new Command(action.verb(), target, action.kinds(), seen >>> 8);
            if (action.verb() == Verb.SPAWN_WITH_ID) {
                inHand = spawner.apply(command);
            } else {
                recorder.accept(command);
            }
        }
        return mix(seen, inHand.bits());
    }

    /** An id that may be alive, dead, reserved or yet to come. */
    private static Entity guess(long seed) {
        long generation = (seed >>> 16) % 4 == 0 ? 2 : 1;
        return Entity.fromBits((generation << Integer.SIZE) | ((seed >>> 24) % 12));
    }

    /** Never negative. */
    private static long mix(long digest, long value) {
        long mixed = (digest * 31 + value + 1) * 0x9E3779B97F4A7C15L;
        return ((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 9;
    }
}
