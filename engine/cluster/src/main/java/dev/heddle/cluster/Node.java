package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

import dev.heddle.SnapshotRules;
import dev.heddle.World;
import dev.heddle.app.Plugin;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.Props;
import org.jspecify.annotations.Nullable;

/**
 * One process's share of a cluster of worlds, and its way to reach any of them. A world starts when it is first spoken
 * to, on whichever node the cluster picks. Any thread may use a node, and only starting and closing it block.
 *
 * <p>Futures complete on the node's own threads for callbacks, in no fixed order. Values travel as copies, so they must
 * be what a snapshot could hold, of up to 1 MiB each. Any other value throws {@link IllegalArgumentException} at the
 * call, and so does a world's id that is blank, has a control character or is longer than 200 characters.
 */
public final class Node implements AutoCloseable {
    final NodeRuntime runtime;
    private final Codecs codecs;
    private final Duration timeout;

    private Node(NodeRuntime runtime, Duration timeout) {
        this.runtime = runtime;
        this.timeout = timeout;
        codecs = runtime.settings.codecs();
    }

    /**
     * A builder for a node that runs alone, and keeps its journal in the folder {@code heddle-data}.
     *
     * @param worlds gives the plugin that builds a world's app from the world's id, or null if there is no such world,
     *     whose inputs are then rejected. It is called on many threads, each time that a world starts, and must give
     *     the same systems on every node.
     */
    public static Builder builder(Function<String, ? extends @Nullable Plugin> worlds) {
        return new Builder(requireNonNull(worlds, "The function is null."));
    }

    /** A builder for a node with no worlds, which only {@linkplain SharedRuns shares sweeps}. */
    public static Builder builder() {
        return builder(id -> null);
    }

    /**
     * Sends an event to a world's observers. The node repeats it through a failover, and the world applies it at most
     * once. What one thread sends to one world is applied in order, unless its outcome is unknown.
     */
    public CompletableFuture<Delivery> send(String world, Object event) {
        return submit(world, null, Message.Kind.EVENT, event, Link.Outcome::delivery);
    }

    /**
     * Like {@link #send(String, Object)}, under a number that makes it safe to send again, through any node and for an
     * hour. A world applies each number of a sender once. Number a sender's inputs to one world consecutively, since
     * the world must remember each gap.
     *
     * @param sender a name that no other source of inputs has, such as that of a client's session
     * @throws IllegalArgumentException also if the number is negative
     */
    public CompletableFuture<Delivery> send(String world, String sender, long number, Object event) {
        return submit(world, InputId.ofUser(sender, number), Message.Kind.EVENT, event, Link.Outcome::delivery);
    }

    /**
     * Asks a world a question that {@link Builder#addQuestion} has named. The answer takes in all that this thread sent
     * to the world before, and no failover can take it back. If there is none, the future fails with a
     * {@link NoAnswerException} that says why.
     */
    public <A> CompletableFuture<A> ask(String world, Object question, Class<A> answer) {
        requireNonNull(answer, "The answer's type is null.");
        if (!runtime.settings
                .questions()
                .containsKey(requireNonNull(question, "The question is null.").getClass())) {
            throw new IllegalArgumentException(question.getClass().getName()
                    + " is no question. Give the builder of every node addQuestion for it.");
        }
        return submit(world, null, Message.Kind.QUESTION, question, outcome -> {
            if (!outcome.delivery().isAcknowledged()) {
                throw new NoAnswerException(outcome.delivery());
            }
            try {
                return codecs.decode(outcome.answer(), answer);
            } catch (IllegalArgumentException undecoded) {
                throw new IllegalArgumentException(
                        "The answer cannot be read as a " + answer.getName()
                                + ". Ask for the class that the question's function returns. " + undecoded.getMessage(),
                        undecoded);
            }
        });
    }

    private <T> CompletableFuture<T> submit(
            String world, @Nullable InputId id, Message.Kind kind, Object value, Function<Link.Outcome, T> result) {
        Names.require("world", world);
        return runtime.gate
                .send(world, id, kind, codecs.encode(requireNonNull(value, "The event is null.")))
                .thenApplyAsync(result, runtime.callbacks);
    }

    /**
     * Hands a listener each value of a type that a world {@linkplain Publish publishes}, once and in order, also across
     * a failover. It keeps the world awake.
     *
     * @param type a class or a sealed interface. The values of any other supertype must be declared in
     *     {@link Builder#snapshotRules}.
     * @param listener is called on one thread at a time. What it throws is logged.
     * @param onGap is called in the place of values that were missed or could not be decoded, as when the listener
     *     falls more than 4,096 values or 4 MiB behind
     * @return a future that completes once the world knows of the listener, which gets all that is published from then
     *     on. It fails with a {@link java.util.concurrent.TimeoutException} if the world does not answer, or a
     *     {@link RejectedExecutionException} if the node stops.
     */
    public <T> CompletableFuture<Subscription> subscribe(
            String world, Class<T> type, Consumer<? super T> listener, Runnable onGap) {
        Names.require("world", world);
        Subscriber.Listener<T> listening = new Subscriber.Listener<>(
                requireNonNull(type, "The type is null."),
                requireNonNull(listener, "The listener is null."),
                requireNonNull(onGap, "The listener for gaps is null."));
        CompletableFuture<Subscription> started =
                new CompletableFuture<Subscription>().orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS);
        try {
            runtime.system.actorOf(Props.create(
                            AbstractActor.class,
                            () -> new Subscriber<>(world, listening, codecs, runtime.worlds, started))
                    .withDispatcher("heddle.subscribers")
                    .withMailbox("heddle.subscriber-mailbox"));
        } catch (IllegalStateException stopping) {
            started.completeExceptionally(new RejectedExecutionException("The node has stopped.", stopping));
        }
        CompletableFuture<Subscription> result =
                started.whenCompleteAsync((subscription, failure) -> {}, runtime.callbacks);
        // A caller who cancels the future, or gives it a timeout, would have no way to close the subscription.
        var unused = result.exceptionallyCompose(failure -> started.whenComplete(
                (subscription, ignored) -> Optional.ofNullable(subscription).ifPresent(Subscription::close)));
        return result;
    }

    /** The host and port by which other nodes know this one. */
    public String address() {
        return PekkoSettings.nameOf(runtime.cluster.selfAddress());
    }

    /**
     * The addresses of the cluster's nodes, as far as this one knows. A dead node is listed until the others have given
     * it up.
     */
    public List<String> nodes() {
        return StreamSupport.stream(runtime.cluster.state().getMembers().spliterator(), false)
                .map(member -> PekkoSettings.nameOf(member.address()))
                .toList();
    }

    /** The ids of the worlds that are running on this node now. */
    public Set<String> runningWorlds() {
        return Set.copyOf(runtime.running);
    }

    /**
     * Completes when the node has stopped: because it was closed, or because it was cut off or paused and the others
     * went on without it. Start a new one then.
     */
    public CompletableFuture<@Nullable Void> whenStopped() {
        return runtime.stopped.copy();
    }

    /**
     * Gives the sends that are under way 5 seconds, checkpoints this node's worlds, hands them to the other nodes and
     * waits until it has left. The JVM's shutdown does the same. Never call it from a system or a subscriber, which it
     * would wait for.
     */
    @Override
    public void close() {
        runtime.close();
    }

    /**
     * Describes a node. It is not thread-safe. A setting that is out of range throws {@link IllegalArgumentException}
     * at once.
     */
    public static final class Builder {
        private final Function<String, ? extends @Nullable Plugin> worlds;
        private final PekkoSettings pekko = new PekkoSettings();
        private final Map<Class<?>, BiFunction<World, Object, ?>> questions = new LinkedHashMap<>();
        private @Nullable Database database;
        private Consumer<SnapshotRules> rules = none -> {};
        private Predicate<World> isIdle = world -> false;
        private Duration sleepAfter = Duration.ZERO;
        private Duration tick = Duration.ofMillis(50);
        private Duration checkpointEvery = Duration.ofSeconds(30);
        private Duration commitEvery = Duration.ZERO;
        private Duration timeout = Duration.ofSeconds(30);
        private int release;
        private boolean replaysOldJournals;

        private Builder(Function<String, ? extends @Nullable Plugin> worlds) {
            this.worlds = worlds;
        }

        /**
         * Keeps the journal of a node that runs alone in this folder, in an embedded H2 database. It outlasts a kill,
         * but not a power cut.
         */
        public Builder folder(Path folder) {
            database = Database.inFolder(folder);
            return this;
        }

        /**
         * Keeps the journal in PostgreSQL, as in {@code jdbc:postgresql://db/game?user=heddle&password=secret}, or in
         * H2. The node makes its tables.
         */
        public Builder database(String jdbcUrl) {
            database = new Database(jdbcUrl);
            return this;
        }

        /**
         * The host and port on which this node listens to the others, as in {@code 10.0.0.7:2552}. The default is a
         * free port of the loopback address.
         */
        public Builder listenOn(String address) {
            pekko.listenOn(address);
            return this;
        }

        /**
         * The nodes through which this one joins. Give every node the same list, since only the first seed can start a
         * new cluster.
         */
        public Builder seeds(List<String> addresses) {
            pekko.seeds(addresses);
            return this;
        }

        /**
         * Encrypts what nodes send each other, and admits only those with a trusted certificate. Both stores are PKCS
         * #12 files, and the certificate must name the node's host.
         */
        public Builder tls(Path keyStore, Path trustStore, String password) {
            pekko.tls(keyStore, trustStore, password);
            return this;
        }

        /** How many frames of different worlds may run at once. The default is one for each core. */
        public Builder threads(int count) {
            if (count < 1 || count > 1_024) {
                throw new IllegalArgumentException("The number of threads is " + count + "; give one from 1 to 1024.");
            }
            pekko.threads(count);
            return this;
        }

        /** The time from one frame of a world to its next, which is also its fixed step. The default is 50 ms. */
        public Builder tick(Duration period) {
            tick = within("The tick", period, Duration.ofMillis(1), Duration.ofSeconds(1));
            return this;
        }

        /**
         * How often a world is checkpointed, and its older journal deleted. A failover replays at most that much. The
         * default is 30 seconds.
         */
        public Builder checkpointEvery(Duration period) {
            checkpointEvery = within("The time between checkpoints", period, Duration.ofMillis(1), Duration.ofHours(1));
            return this;
        }

        /**
         * The least time between a world's commits. A longer one puts several frames in one row, and delays replies and
         * publications by as much. The default is none.
         */
        public Builder commitEvery(Duration period) {
            commitEvery = within("The time between commits", period, Duration.ZERO, Duration.ofSeconds(1));
            return this;
        }

        /** How long the node goes on repeating a send or a question that has no answer. The default is 30 seconds. */
        public Builder timeout(Duration span) {
            timeout = within("The timeout", span, Duration.ofMillis(1), Duration.ofMinutes(10));
            return this;
        }

        /**
         * Puts a world to sleep once it has been idle for so long, with no input, question or subscriber. It then takes
         * no memory and its time stands still, until it is next spoken to. The test is tried about once a second, and
         * may only read. By default no world sleeps.
         */
        public Builder sleepAfter(Duration span, Predicate<World> isIdle) {
            sleepAfter = within("The time before sleep", span, Duration.ZERO, Duration.ofDays(365));
            this.isIdle = requireNonNull(isIdle, "The test is null.");
            return this;
        }

        /**
         * Lets any node {@linkplain Node#ask ask} a world questions of this class. The function runs between frames,
         * may only read, and must not return null.
         */
        public <Q extends Record> Builder addQuestion(Class<Q> type, BiFunction<World, ? super Q, ?> answer) {
            requireNonNull(answer, "The function is null.");
            if (questions.putIfAbsent(
                            requireNonNull(type, "The type is null."),
                            (world, question) -> answer.apply(world, type.cast(question)))
                    != null) {
                throw new IllegalArgumentException(type.getName() + " has an answer already. Remove one.");
            }
            return this;
        }

        /**
         * Adds rules to every world's app, which also hold for events, answers and publications as they travel. Their
         * codecs belong here, and not in the plugin.
         */
        public Builder snapshotRules(Consumer<SnapshotRules> more) {
            rules = rules.andThen(more);
            return this;
        }

        /**
         * Numbers this release of the program. Raise it whenever a world's behaviour changes. A world opens the
         * checkpoints of older releases through its migrations, but refuses their frames, and anything of a newer one.
         * By default a release is known by a hash of the program's classes and jars.
         */
        public Builder release(int number) {
            if (number < 1) {
                throw new IllegalArgumentException("The release is " + number + "; give 1 or more.");
            }
            release = number;
            return this;
        }

        /**
         * Replays the frames of an older release that was killed, with a warning. No input is lost, but the world may
         * differ from what was published.
         */
        public Builder replayOldJournals() {
            replaysOldJournals = true;
            return this;
        }

        /** Overrides settings of Pekko, in its HOCON syntax. They are Pekko's own, and may change with its version. */
        public Builder pekkoSettings(String hocon) {
            pekko.override(hocon);
            return this;
        }

        private static Duration within(String what, Duration span, Duration least, Duration most) {
            if (span.compareTo(least) < 0 || span.compareTo(most) > 0) {
                throw new IllegalArgumentException(
                        what + " is " + span + "; give one from " + least + " to " + most + ".");
            }
            return span;
        }

        /**
         * Starts the node, and waits until it has joined. It keeps the JVM alive until it stops.
         *
         * @throws IOException if the database or the port cannot be used, or no seed answers in a minute
         * @throws IllegalStateException if it has seeds, but no address or no database that others can share
         */
        public Node start() throws IOException, InterruptedException {
            WorldSettings settings = new WorldSettings(
                    worlds,
                    rules,
                    new Codecs(rules),
                    new LinkedHashMap<>(questions),
                    new Release(
                            release > 0 ? String.valueOf(release) : Release.nameOfCode(worlds.getClass()),
                            replaysOldJournals),
                    tick,
                    checkpointEvery,
                    commitEvery,
                    isIdle,
                    sleepAfter);
            return new Node(
                    NodeRuntime.start(
                            pekko,
                            database != null ? database : Database.inFolder(Path.of("heddle-data")),
                            settings,
                            timeout),
                    timeout);
        }
    }
}
