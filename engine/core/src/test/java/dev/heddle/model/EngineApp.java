package dev.heddle.model;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.storage.StorageAudit;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.ObserverSpec;
import dev.heddle.model.AppSpec.SystemSpec;
import dev.heddle.model.Outcome.Member;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs a generated app on the engine. */
final class EngineApp implements AutoCloseable {
    private final Map<String, Script> scripts = new TreeMap<>();
    private final Overlaps overlaps;
    private final App app;

    EngineApp(AppSpec spec, Overlaps overlaps, App.Builder builder) {
        this.overlaps = overlaps;
        for (int next = 0; next < spec.systems().size(); next++) {
            int index = next;
            SystemSpec system = spec.systems().get(index);
            builder.addSystem(system.stage(), system.name(), setup -> setUpSystem(system, index, setup));
        }
        spec.observers().forEach(observer -> addObserver(observer, builder));
        app = builder.build();
        spec.population().forEach(spawn -> app.world().spawn(spawn.values()));
    }

    private Runnable setUpSystem(SystemSpec spec, int index, SystemSetup system) {
        spec.sets().forEach(system::inSet);
        spec.before().forEach(system::before);
        spec.after().forEach(system::after);
        Script script = new Script(spec.name(), spec.body(), new EngineHandles(system));
        scripts.put(spec.name(), script);
        for (ConditionSpec condition : spec.body().conditions()) {
            system.runIf(setup -> {
                BooleanSupplier test = script.condition(condition, new EngineHandles(setup));
                return () -> overlaps.watch(index, test);
            });
        }
        return () -> overlaps.watch(index, () -> {
            script.run();
            return true;
        });
    }

    private void addObserver(ObserverSpec spec, App.Builder builder) {
        String name = spec.name();
        switch (spec.cause()) {
            case PING -> builder.addObserver(Command.Ping.class, name, system -> setUpObserver(spec, system));
            case PONG -> builder.addObserver(Command.Pong.class, name, system -> setUpObserver(spec, system));
            case ANY_SIGNAL -> builder.addObserver(Command.Signal.class, name, system -> setUpObserver(spec, system));
            case ADDED -> builder.onAdded(spec.kind().type(), name, system -> setUpObserver(spec, system));
            case REPLACED -> builder.onReplaced(spec.kind().type(), name, system -> setUpObserver(spec, system));
            case REMOVED -> builder.onRemoved(spec.kind().type(), name, system -> setUpObserver(spec, system));
        }
    }

    private Consumer<Object> setUpObserver(ObserverSpec spec, SystemSetup system) {
        Script script = new Script(spec.name(), spec.body(), new EngineHandles(system));
        scripts.put(spec.name(), script);
        for (ConditionSpec condition : spec.body().conditions()) {
            system.runIf(setup -> script.condition(condition, new EngineHandles(setup)));
        }
        return script::observe;
    }

    App app() {
        return app;
    }

    /** Runs a frame, and audits the storage after it. */
    Outcome runFrame() {
        app.advance(Duration.ZERO);
        World world = app.world();
        StorageAudit.check(world);
        Map<Kind, Object> resources = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.values()) {
            world.findResource(kind.type()).ifPresent(value -> resources.put(kind, value));
        }
        Map<String, Long> digests = new TreeMap<>();
        scripts.forEach((name, script) -> digests.put(name, script.digest()));
        return new Outcome(membersOf(world), resources, world.skippedCommands(), digests);
    }

    private static List<Member> membersOf(World world) {
        Query all = world.query();
        Map<Kind, Read<Object>> handles = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.values()) {
            handles.put(kind, all.readOptional(kind.type()));
        }
        List<Member> members = new ArrayList<>();
        all.forEach(row -> {
            Map<Kind, Object> components = new EnumMap<>(Kind.class);
            handles.forEach((kind, handle) -> {
                if (handle.has(row)) {
                    components.put(kind, handle.get(row));
                }
            });
            members.add(new Member(row.entity(), components));
        });
        return members;
    }

    @Override
    public void close() {
        app.close();
    }
}
