package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.AppExit;
import dev.heddle.Commands;
import dev.heddle.Condition;
import dev.heddle.External;
import dev.heddle.Index;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Removed;
import dev.heddle.Spawner;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.message.ChannelReader;
import dev.heddle.internal.message.ChannelWriter;
import dev.heddle.internal.query.IndexReader;
import dev.heddle.internal.query.ResourceHandle;
import dev.heddle.internal.query.RunRandom;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.query.Terms;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.ValueIndex;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** The one implementation of {@link SystemSetup}: it hands out handles and notes what they imply. */
final class Setup implements SystemSetup {
    final Scope scope;
    final Access access = new Access();
    final Set<String> after = new LinkedHashSet<>();
    final Set<String> before = new LinkedHashSet<>();
    final Set<String> sets = new LinkedHashSet<>();
    final Gate gate;
    final Memory memory;
    /** The class of the user's setup function. */
    private final Class<?> author;

    private final boolean runsInSteps;
    private final boolean runsOnce;
    private final WorldState state;
    private final Storage storage;
    private boolean onDriverThread;

    /** The last run of whichever is being set up: the body, or one of the conditions. */
    private LastRun lastRun;

    Setup(WorldState state, String kind, String name, Class<?> author, boolean runsInSteps, boolean runsOnce) {
        this.runsOnce = runsOnce;
        this.author = author;
        this.runsInSteps = runsInSteps;
        this.state = state;
        storage = state.workspace.storage();
        scope = new Scope(state.workspace, name, kind + " '" + name + "'");
        gate = new Gate(scope.tick);
        lastRun = gate.bodyLastRun;
        memory = new Memory(scope);
        memory.lastRuns.add(lastRun);
    }

    /** Runs the user's setup function, after which nothing more can be declared. */
    <B> B complete(Function<SystemSetup, B> function) {
        try {
            return requireNonNull(
                    function.apply(this), () -> scope.subject() + " has a setup function that returned no body.");
        } finally {
            scope.endDeclaring();
        }
    }

    String name() {
        return scope.origin().name;
    }

    boolean needsDriver() {
        return onDriverThread || scope.isDirect();
    }

    @Override
    public String toString() {
        return scope.subject();
    }

    @Override
    public Query query() {
        TableQuery query = scope.newQuery(author, lastRun);
        access.add(query.terms());
        return query;
    }

    @Override
    public <T> Index<T> index(Class<T> type) {
        scope.requireDeclaring();
        ValueIndex index = storage.indexOf(type);
        access.add(Terms.readingEvery(index.type()));
        return new IndexReader<>(scope, index);
    }

    @Override
    public Commands commands() {
        scope.requireDeclaring();
        return scope.commands();
    }

    @Override
    public Spawner spawner() {
        scope.requireDeclaring();
        access.add(storage.ids, "the entity ids (through a Spawner)", true);
        return components -> scope.commands().spawn(storage.ids, components);
    }

    @Override
    public <T> ReadResource<T> readResource(Class<T> type) {
        return resource(type, false);
    }

    @Override
    public <T> WriteResource<T> writeResource(Class<T> type) {
        return resource(type, true);
    }

    private <T> ResourceHandle<T> resource(Class<T> type, boolean writes) {
        scope.requireDeclaring();
        ResourceSlot slot = storage.resources.slot(type);
        access.add(slot, "the resource " + Keys.nameOf(type), writes);
        return new ResourceHandle<>(scope, slot, type, writes, lastRun);
    }

    @Override
    public <T> MessageReader<T> readMessages(Class<T> type) {
        scope.requireDeclaring();
        return reader(state.channels.of(type), type);
    }

    @Override
    public <T> MessageReader<Removed<T>> removed(Class<T> type) {
        scope.requireDeclaring();
        return reader(state.lifecycles.removalsOf(type), type);
    }

    private <T> MessageReader<T> reader(Channel<T> channel, Class<?> type) {
        access.add(channel, channel.toString(), false);
        if (runsInSteps) {
            channel.waitForSteps();
        }
        LastRun own = lastRun;
        ChannelReader<T> reader =
                new ChannelReader<>(scope, channel, type, tick -> own.began() > tick || memory.done || runsOnce);
        memory.readers.add(reader);
        return reader;
    }

    @Override
    public <T> MessageWriter<T> writeMessages(Class<T> type) {
        scope.requireDeclaring();
        if (type == AppExit.class) {
            throw new IllegalArgumentException(
                    "Only a closing app writes AppExit. To make it close, call commands.closeApp().");
        }
        Channel<T> channel = state.channels.of(type);
        access.add(channel, channel.toString(), true);
        return new ChannelWriter<>(scope, channel, type);
    }

    @Override
    public RandomGenerator random() {
        scope.requireDeclaring();
        return new RunRandom(scope);
    }

    @Override
    public <T> Local<T> local(String name, Class<T> type, Supplier<? extends T> initial) {
        scope.requireDeclaring();
        LocalState<T> local = new LocalState<>(scope, Names.require(name), type, initial);
        memory.locals.add(local);
        return local;
    }

    @Override
    public <T> External<T> external(Class<T> type) {
        onDriverThread();
        External<T> external = new ExternalHandle<>(scope, state.externals, type);
        state.rules.declare(type);
        return external;
    }

    @Override
    public World world() {
        scope.requireDeclaring();
        scope.makeDirect();
        access.makeExclusive();
        return state.world;
    }

    @Override
    public SystemSetup after(String... names) {
        return addNames(after, names);
    }

    @Override
    public SystemSetup before(String... names) {
        return addNames(before, names);
    }

    @Override
    public SystemSetup inSet(String name) {
        return addNames(sets, name);
    }

    private SystemSetup addNames(Set<String> target, String... names) {
        scope.requireDeclaring();
        for (String name : names) {
            target.add(Names.require(name));
        }
        return this;
    }

    @Override
    public SystemSetup runIf(Condition condition) {
        gate.add(testOf(condition));
        return this;
    }

    @Override
    public BooleanSupplier testOf(Condition condition) {
        scope.requireDeclaring();
        requireNonNull(condition, "The condition is null.");
        LastRun enclosing = lastRun;
        lastRun = new LastRun();
        memory.lastRuns.add(lastRun);
        try {
            return gate.tracking(
                    requireNonNull(condition.setUp(this), () -> this + " has a condition that returned no test."),
                    lastRun);
        } finally {
            lastRun = enclosing;
        }
    }

    @Override
    public SystemSetup onDriverThread() {
        scope.requireDeclaring();
        onDriverThread = true;
        return this;
    }
}
