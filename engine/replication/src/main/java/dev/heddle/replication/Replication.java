package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.AppExit;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.ParallelFor;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's plugin, which gives each client an {@link Update} after every frame. It replicates each entity that has
 * one of the schema's components and is not disabled. It serves one app, and any thread may connect clients.
 */
public final class Replication implements Plugin {
    private static final Stage STAGE = Stage.named("REPLICATE");

    private final Replicas replicas;
    private final Queue<Viewer> connecting = new ConcurrentLinkedQueue<>();
    private final List<Viewer> viewers = new ArrayList<>();
    private final AtomicBoolean isAdded = new AtomicBoolean();
    private @Nullable Capture capture;

    private Replication(Rules rules) {
        replicas = new Replicas(rules);
    }

    /** Starts to describe one. */
    public static Builder builder(Schema schema) {
        return new Builder(new Rules(schema));
    }

    /**
     * Adds a client, whose first update has all that it sees.
     *
     * @param session 0 or more, and higher than any that this client's {@link Mirror} has had from any server. The
     *     mirror then starts afresh, and passes over stragglers of earlier sessions.
     * @param receiver gets each update, on one of the app's threads and in parallel with other clients'. It must not
     *     block, or use the world.
     * @throws IllegalArgumentException if the session is negative, or the view has a radius and there is no space
     */
    public Viewer connect(int session, View view, Consumer<Update> receiver) {
        if (session < 0) {
            throw new IllegalArgumentException("The session is " + session + "; give 0 or more.");
        }
        Viewer viewer = new Viewer(replicas, session, view, requireNonNull(receiver, "The receiver is null."));
        connecting.add(viewer);
        return viewer;
    }

    @Override
    public void addTo(App.Builder app) {
        app.addStageAfter(Stage.LAST, STAGE)
                .addSystem(STAGE, "heddle.replicate", this::publishing)
                .addSystem(Stage.LAST, "heddle.replicate.close", this::closing)
                .afterRestore(world -> requireNonNull(capture).compareEverythingNext());
        List<Schema.EventType> events = replicas.rules.schema.events;
        for (int number = 0; number < events.size(); number++) {
            observe(app, number, events.get(number));
        }
    }

    private void observe(App.Builder app, int number, Schema.EventType type) {
        app.addObserver(
                type.codec().type, "heddle.replicate " + type.codec().type.getSimpleName(), system -> event -> {
                    Entity subject = type.subject().apply(event);
                    replicas.events.add(new Replicas.Event(
                            new Value(number, event, type.codec().encode(event, subject), replicas.tick), subject));
                });
    }

    private Runnable closing(SystemSetup system) {
        MessageReader<AppExit> exits = system.readMessages(AppExit.class);
        Consumer<AppExit> closeAll =
                exit -> Stream.concat(viewers.stream(), connecting.stream()).forEach(Viewer::close);
        return () -> exits.forEach(closeAll);
    }

    private Runnable publishing(SystemSetup system) {
        if (isAdded.getAndSet(true)) {
            throw new IllegalStateException("This replication serves an app already. Build one for each app.");
        }
        Capture own = new Capture(replicas, system);
        capture = own;
        ParallelFor parallel = system.parallelFor();

        return () -> {
            for (Viewer viewer = connecting.poll(); viewer != null; viewer = connecting.poll()) {
                viewers.add(viewer);
            }
            viewers.removeIf(Viewer::isClosed);
            own.run();
            try {
                parallel.run(viewers.size(), index -> viewers.get(index).publish());
            } finally {
                replicas.endTick();
            }
            own.throwIfRefused();
        };
    }

    /**
     * Says how often things are sent, and who may see them. It is for one thread, and builds once. The functions that
     * it is given must depend on their arguments alone, and run on any of the app's threads.
     *
     * <p>Its methods throw {@link IllegalArgumentException} for a number out of range, and where they need a component
     * of the schema and get another.
     */
    public static final class Builder {
        private @Nullable Rules unbuilt;

        private Builder(Rules rules) {
            unbuilt = rules;
        }

        private Rules rules() {
            if (unbuilt == null) {
                throw new IllegalStateException("This builder has built its replication. Make another.");
            }
            return unbuilt;
        }

        /** Sends a component's new values only in every so many ticks. Its addition and removal go at once. */
        public Builder every(int ticks, Class<?> component) {
            if (ticks < 1) {
                throw new IllegalArgumentException(
                        "Cannot send " + component.getSimpleName() + " every " + ticks + " ticks; give 1 or more.");
            }
            rules().intervals[rules().schema.numberOf(component)] = ticks;
            return this;
        }

        /** Under a budget, a component with twice the priority is sent about twice as often. The default is 1. */
        public Builder priority(double priority, Class<?> component) {
            if (!(priority > 0 && Double.isFinite(priority))) {
                throw new IllegalArgumentException("The priority of " + component.getSimpleName() + " is " + priority
                        + "; give a finite one above 0.");
            }
            rules().priorities[rules().schema.numberOf(component)] = priority;
            return this;
        }

        /**
         * Sets the space in which views have their radius. It needs no plugin, and cannot have a {@code where} or a
         * {@code carrying}. An entity with no position is within no radius.
         */
        @SuppressWarnings("unchecked") // It is only ever given its own position type.
        public Builder space(Space<? extends Record> space) {
            rules().space = (Space<Object>) (Space<?>) requireNonNull(space, "The space is null.");
            return this;
        }

        /** An entity with this component is within every radius, as a scoreboard is. */
        public Builder everywhere(Class<?> component) {
            rules().add(Fact.Kind.EVERYWHERE, component, any -> true);
            return this;
        }

        /**
         * An entity with this component is seen exactly when its holder is, through up to 100 holders. A holder needs a
         * position, or a component that the schema or a rule names.
         */
        public <R extends Record> Builder goesWith(Class<R> relation, Function<R, @Nullable Entity> holder) {
            rules().add(Fact.Kind.HOLDER, relation, holder);
            return this;
        }

        /** An entity with this component is seen only by the client whose avatar is its owner, and at any range. */
        public <R extends Record> Builder onlyFor(Class<R> relation, Function<R, @Nullable Entity> owner) {
            rules().add(Fact.Kind.OWNER, relation, owner);
            return this;
        }

        /**
         * A client sees these components only on its avatar, on what is {@linkplain #onlyFor only for} that, and where
         * a group shares them.
         */
        public Builder ownerOnly(Class<?>... components) {
            rules().ownerOnly |= rules().schema.maskOf(components);
            return this;
        }

        /**
         * A client sees some components of its avatar's fellows at any range.
         *
         * @param group gives an immutable key, such as a party's entity, that is equal for fellows, or null for none
         */
        public <R extends Record> Builder sharedWithin(
                Class<R> membership, Function<R, @Nullable Object> group, Class<?>... components) {
            long shared = rules().schema.maskOf(components);
            rules().groups.add(new Rules.Group(rules().add(Fact.Kind.GROUP, membership, group), shared));
            return this;
        }

        /**
         * Hides an entity that has one component, unless the client's avatar has another and the two pass a test. This
         * overrides every reason to show it, but a client always sees its own avatar.
         */
        public <A extends Record, E extends Record> Builder rule(
                Class<A> ofAvatar, Class<E> ofEntity, BiPredicate<A, E> allows) {
            requireNonNull(allows, "The test is null.");
            rules().tests
                    .add(new Rules.Rule(
                            rules().add(Fact.Kind.FOR_A_RULE, ofAvatar, same -> same),
                            rules().add(Fact.Kind.FOR_A_RULE, ofEntity, same -> same),
                            (own, theirs) -> allows.test(ofAvatar.cast(own), ofEntity.cast(theirs))));
            return this;
        }

        /**
         * The plugin.
         *
         * @throws IllegalStateException if it has built already, or the space has a {@code where} or a {@code carrying}
         */
        public Replication build() {
            Replication built = new Replication(rules());
            unbuilt = null;
            return built;
        }
    }
}
