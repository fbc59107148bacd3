package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.AppExit;
import dev.heddle.Commands;
import dev.heddle.Condition;
import dev.heddle.External;
import dev.heddle.Inbox;
import dev.heddle.Index;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.ParallelFor;
import dev.heddle.Query;
import dev.heddle.RandomStream;
import dev.heddle.ReadResource;
import dev.heddle.Removed;
import dev.heddle.Sources;
import dev.heddle.Spawner;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.message.ChannelReader;
import dev.heddle.internal.query.NamedStream;
import dev.heddle.internal.query.SystemQueries;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.query.Terms;
import dev.heddle.internal.query.jit.InliningDirective;
import dev.heddle.internal.query.jit.MessageClasses;
import dev.heddle.internal.query.jit.QueryClasses;
import dev.heddle.internal.relation.Relation;
import dev.heddle.internal.run.IndexReader;
import dev.heddle.internal.run.IndexedLoop;
import dev.heddle.internal.run.ResourceHandle;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.SourcesReader;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.ValueIndex;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link SystemSetup}: it hands out handles and notes what they imply. */
final class Setup implements SystemSetup {
    final RunContext context;
    final Access access = new Access();
    final Set<String> after = new LinkedHashSet<>();
    final Set<String> before = new LinkedHashSet<>();
    final Set<String> sets = new LinkedHashSet<>();
    final RunConditions conditions;
    final SystemState systemState;
    /** The class of the user's setup function. */
    private final Class<?> author;

    /** Null for an observer, and in an on-demand stage. */
    private final StageOrder.@Nullable Part part;

    private final SystemQueries queries;
    private final WorldState state;
    private final Storage storage;
    private final Set<String> streams = new HashSet<>();
    private boolean onDriverThread;

    /** The last run of whichever is being set up: the body, or one of the conditions. */
    private LastRun lastRun;

    Setup(WorldState state, String kind, String name, Class<?> author, StageOrder.@Nullable Part part) {
        this.author = author;
        this.part = part;
        this.state = state;
        storage = state.app.storage();
        context = new RunContext(state.app, name, kind + " '" + name + "'", state.app.failureMode());
        queries = new SystemQueries(context);
        conditions = new RunConditions(context.tick);
        lastRun = conditions.bodyLastRun;
        systemState = new SystemState(context);
        systemState.lastRuns.add(lastRun);
    }

    /** Runs the user's setup function, after which nothing more can be declared. */
    <B> B complete(Function<SystemSetup, B> function) {
        try {
            B body = requireNonNull(
                    function.apply(this), () -> context.subject() + " has a setup function that returned no body.");
            InliningDirective.cover(body.getClass());
            return body;
        } finally {
            queries.endDeclaring();
        }
    }

    String name() {
        return context.name();
    }

    boolean needsDriver() {
        return onDriverThread || context.isDirect();
    }

    @Override
    public String toString() {
        return context.subject();
    }

    @Override
    public Query query() {
        context.requireDeclaring();
        TableQuery query = QueryClasses.newQuery(author, queries.size(), state.app, queries, context.tick, lastRun);
        queries.add(query);
        access.add(query.terms());
        return query;
    }

    @Override
    public <T> Index<T> index(Class<T> type) {
        context.requireDeclaring();
        ValueIndex index = storage.indexOf(type);
        access.add(Terms.readingEvery(index.type()));
        return new IndexReader<>(context, index);
    }

    @Override
    public Sources sources(Class<?> relation) {
        return sourcesOf(relation, null);
    }

    @Override
    public Sources sources(Class<?> relation, String field) {
        return sourcesOf(relation, requireNonNull(field, "The field is null."));
    }

    private Sources sourcesOf(Class<?> type, @Nullable String field) {
        context.requireDeclaring();
        Relation relation = state.relations.require(type, field);
        String description = "its sources of " + relation;
        return new SourcesReader(relation, () -> {
            context.requireRunning(description);
            return context;
        });
    }

    @Override
    public Commands commands() {
        context.requireDeclaring();
        return context.output.commands;
    }

    @Override
    public ParallelFor parallelFor() {
        context.requireDeclaring();
        return new IndexedLoop(context);
    }

    @Override
    public Spawner spawner() {
        context.requireDeclaring();
        access.add(storage.ids, "the entity ids (through a Spawner)", true);
        return components -> context.output.commands.spawn(storage.ids, components);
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
        context.requireDeclaring();
        ResourceSlot slot = storage.resources.slot(type);
        access.add(slot, "the resource " + Keys.nameOf(type), writes);
        return new ResourceHandle<>(context, slot, type, writes, lastRun);
    }

    @Override
    public <T> MessageReader<T> readMessages(Class<T> type) {
        context.requireDeclaring();
        return reader(state.channels.of(type));
    }

    @Override
    public <T> MessageReader<Removed<T>> removed(Class<T> type) {
        context.requireDeclaring();
        return reader(state.lifecycles.removalsOf(type));
    }

    private <T> MessageReader<T> reader(Channel<T> channel) {
        access.add(channel, channel.toString(), false);
        if (part == StageOrder.Part.STEP) {
            channel.waitForSteps();
        }
        LastRun own = lastRun;
        boolean runsOnce = part == StageOrder.Part.STARTUP;
        ChannelReader<T> reader = new ChannelReader<>(
                context,
                channel,
                MessageClasses.loopsOver(channel),
                tick -> own.began() > tick || systemState.done || runsOnce);
        systemState.readers.add(reader);
        return reader;
    }

    @Override
    public <T> MessageWriter<T> writeMessages(Class<T> type) {
        context.requireDeclaring();
        if (type == AppExit.class) {
            throw new IllegalArgumentException(
                    "Only a closing app writes AppExit. To make it close, call commands.closeApp().");
        }
        Channel<T> channel = state.channels.of(type);
        access.add(channel, channel.toString(), true);
        return MessageClasses.newWriter(context, channel);
    }

    @Override
    public RandomGenerator random() {
        context.requireDeclaring();
        return context.random;
    }

    @Override
    public RandomStream randomStream(String name) {
        context.requireDeclaring();
        if (!streams.add(Names.require(name))) {
            throw new IllegalArgumentException(this + " asks twice for the random stream " + Words.quote(name)
                    + ", and both would give the same numbers. Share one handle, or use two names.");
        }
        return new NamedStream(context, name);
    }

    @Override
    public <T> Local<T> local(String name, Class<T> type, Supplier<? extends T> initial) {
        context.requireDeclaring();
        LocalState<T> local = new LocalState<>(context, Names.require(name), type, initial);
        systemState.locals.add(local);
        return local;
    }

    @Override
    public <T> External<T> external(Class<T> type) {
        onDriverThread();
        External<T> external = new ExternalHandle<>(context, state.externals, type);
        state.rules.declare(type);
        return external;
    }

    @Override
    public Inbox inbox() {
        context.requireDeclaring();
        return state.driver.inbox();
    }

    @Override
    public BooleanSupplier replaying() {
        context.requireDeclaring();
        return () -> {
            context.requireRunning("its test for a replay");
            return state.driver.isReplaying();
        };
    }

    @Override
    public World world() {
        context.requireDeclaring();
        context.makeDirect();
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
        context.requireDeclaring();
        for (String name : names) {
            target.add(Names.require(name));
        }
        return this;
    }

    @Override
    public SystemSetup runIf(Condition condition) {
        conditions.add(testOf(condition));
        return this;
    }

    @Override
    public BooleanSupplier testOf(Condition condition) {
        context.requireDeclaring();
        requireNonNull(condition, "The condition is null.");
        LastRun enclosing = lastRun;
        lastRun = new LastRun();
        systemState.lastRuns.add(lastRun);
        try {
            return conditions.tracking(
                    requireNonNull(condition.setUp(this), () -> this + " has a condition that returned no test."),
                    lastRun);
        } finally {
            lastRun = enclosing;
        }
    }

    @Override
    public SystemSetup onDriverThread() {
        context.requireDeclaring();
        onDriverThread = true;
        return this;
    }
}
