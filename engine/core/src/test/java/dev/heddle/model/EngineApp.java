package dev.heddle.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Inbox;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SendResult;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.internal.storage.StorageAudit;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.Frame;
import dev.heddle.model.AppSpec.ObserverSpec;
import dev.heddle.model.AppSpec.OnFailure;
import dev.heddle.model.AppSpec.Send;
import dev.heddle.model.AppSpec.SystemSpec;
import dev.heddle.model.Outcome.Failure;
import dev.heddle.model.Outcome.Member;
import dev.heddle.snapshot.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs a generated app on the engine. */
final class EngineApp implements AutoCloseable {
    private final AppSpec spec;
    private final Overlaps overlaps;
    private final Supplier<App.Builder> builders;
    private final Map<String, Long> digests = new ConcurrentHashMap<>();
    private final List<Failure> failures = new ArrayList<>();
    private App app;

    EngineApp(AppSpec spec, Overlaps overlaps, Supplier<App.Builder> builders) {
        this.spec = spec;
        this.overlaps = overlaps;
        this.builders = builders;
        app = build();
        spec.population().forEach(spawn -> app.world().spawn(spawn.values()));
    }

    private App build() {
        App.Builder builder = builders.get()
                .fixedStep(AppSpec.STEP)
                .snapshotRules(Kind::declareAll)
                .addPlugin(Hierarchy.plugin())
                .addPlugin(Command.PREFAB_WITH_CHILD)
                .addRelation(Kind.Follows.class, OnDeadTarget.UNLINK)
                .addRelation(Kind.OwnedBy.class, OnDeadTarget.DESPAWN)
                .addTask(Command.Errand.class, Runnable::run, 1, errand -> new Command.Pong(errand.seed()))
                .snapshotRules(rules -> rules.declare(Command.Ping.class, Command.Pong.class));
        IntStream.range(0, Command.SWITCHES).forEach(number -> builder.addSet(Command.switchOf(number)));
        StateTypes.addTo(builder);
        spec.sparse().forEach(kind -> builder.addSparse(kind.type()));
        if (spec.onFailure() != OnFailure.STOP) {
            builder.onFailure(failure -> failures.add(new Failure(
                    failure.system(),
                    failure.stage(),
                    failure.frame(),
                    failure.entity(),
                    failure.input(),
                    failure.getCause().getClass())));
        }
        if (spec.onFailure() == OnFailure.ISOLATE) {
            builder.isolateFailures();
        }
        for (SystemSpec system : spec.systems()) {
            if (system.once()) {
                builder.addOnce(system.stage(), system.name(), setup -> setUpSystem(system, setup));
            } else {
                builder.addSystem(system.stage(), system.name(), setup -> {
                    BooleanSupplier body = setUpSystem(system, setup);
                    return () -> {
                        var unused = body.getAsBoolean();
                    };
                });
            }
        }
        spec.observers().forEach(observer -> addObserver(observer, builder));
        return builder.build();
    }

    private BooleanSupplier setUpSystem(SystemSpec system, SystemSetup setup) {
        int index = spec.systems().indexOf(system);
        system.sets().forEach(setup::inSet);
        setup.inSet(Command.switchOf(system.name().hashCode()));
        system.before().forEach(setup::before);
        system.after().forEach(setup::after);
        Script script = new Script(system.name(), system.body(), new EngineHandles(setup), digests);
        for (ConditionSpec condition : system.body().conditions()) {
            setup.runIf(own -> {
                BooleanSupplier test = script.condition(condition, new EngineHandles(own));
                return () -> overlaps.watch(index, test);
            });
        }
        return () -> overlaps.watch(index, script::run);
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
        Script script = new Script(spec.name(), spec.body(), new EngineHandles(system), digests);
        for (ConditionSpec condition : spec.body().conditions()) {
            system.runIf(setup -> script.condition(condition, new EngineHandles(setup)));
        }
        return script::observe;
    }

    App app() {
        return app;
    }

    /** Goes on in a fresh app, which gets nothing from the old one but the bytes of a snapshot's file. */
    void moveToAFreshApp() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Snapshot.take(app).writeTo(file);
        // Closing delivers the finished tasks, which the fresh app will run again. That is no part of the compared run.
        Map<String, Long> digestsSoFar = Map.copyOf(digests);
        int failuresSoFar = failures.size();
        app.close();
        digests.clear();
        digests.putAll(digestsSoFar);
        failures.subList(failuresSoFar, failures.size()).clear();
        app = build();
        assertThat(Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()))
                        .restoreInto(app))
                .as("the differences that the restore reports")
                .isEmpty();
    }

    /** Runs a frame, and audits the storage after it. */
    Outcome runFrame(Frame frame) {
        List<CompletableFuture<Object>> calls = new ArrayList<>();
        frame.sends().forEach(send -> send(send, calls));
        app.advance(frame.delta());
        World world = app.world();
        StorageAudit.check(world);
        Map<Kind, Object> resources = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.PLAIN) {
            world.findResource(kind.type()).ifPresent(value -> resources.put(kind, value));
        }
        Outcome outcome = new Outcome(
                membersOf(world),
                resources,
                StateTypes.INITIAL.stream()
                        .<Object>map(state -> world.resource(state.getDeclaringClass()))
                        .toList(),
                world.skippedCommands(),
                new TreeMap<>(digests),
                List.copyOf(failures),
                calls.stream()
                        .map(call -> call.exceptionally(Throwable::getClass).join())
                        .toList());
        digests.clear();
        failures.clear();
        return outcome;
    }

    private void send(Send send, List<CompletableFuture<Object>> calls) {
        Inbox inbox = app.inbox();
        switch (send.route()) {
            case EVENT ->
                assertThat(inbox.send(send.commands().get(0).signal())).isEqualTo(SendResult.ACCEPTED);
            case SUBMIT ->
                assertThat(inbox.submit(commands ->
                                send.commands().forEach(command -> EngineCommands.record(commands, command))))
                        .isEqualTo(SendResult.ACCEPTED);
            case CALL ->
                calls.add(inbox.call(world -> {
                    send.commands().forEach(command -> EngineCommands.apply(world, command));
                    return world.entityCount();
                }));
        }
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
            handles.keySet()
                    .forEach(kind -> components.computeIfAbsent(kind, new EngineCursor.OnRow(row, handles)::get));
            members.add(new Member(row.entity(), components));
        });
        return members;
    }

    @Override
    public void close() {
        app.close();
    }
}
