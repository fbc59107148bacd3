package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

import dev.heddle.cluster.Message.Entry;
import dev.heddle.cluster.Message.Reply;
import dev.heddle.cluster.Message.Request;
import dev.heddle.cluster.Message.Subscribe;
import dev.heddle.cluster.Message.Trouble;
import dev.heddle.cluster.Message.Wake;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Props;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.jspecify.annotations.Nullable;

/**
 * One world on the node that sharding has given it to. Everything here happens on the actor's turn, frames included.
 *
 * <p>The world is <em>loading</em> while the journal is read, and then <em>running</em>. Its first commit is a
 * checkpoint, which fences any earlier owner. Frames go on while a commit is under way, but nothing gets out before the
 * commit that holds its frame. When anything fails, the world in memory is dropped, and is <em>in trouble</em> until it
 * has been loaded again.
 */
final class WorldActor extends AbstractActorWithTimers {
    /**
     * What all worlds of a node share. The set holds the ids of those that are running, and the count also includes
     * those that are loading or in trouble.
     */
    record Shared(
            WorldSettings settings,
            ScheduledExecutorService clock,
            Supplier<ActorRef> worlds,
            Set<String> running,
            AtomicInteger actors) {}

    enum Signal {
        /** Sharding wants the world to stop, so that it can sleep or move. */
        STOP,
        LOAD,
        EVERY_SECOND
    }

    /** A frame of this very run of the world is due. */
    private record Tick(RunningWorld world) {}

    private record Early(Object message, ActorRef sender) {}

    private static final Duration SLOW_COMMIT = Duration.ofSeconds(2);
    private static final Duration RETRY_DATABASE = Duration.ofMillis(500);
    private static final Duration RETRY_PROGRAM = Duration.ofSeconds(5);

    /** A node that the others have given up on finds that out in less time than this, and stops. */
    private static final Duration YIELD_TO_OTHER_OWNER = Duration.ofSeconds(10);

    private static final Duration FORGET_TROUBLED = Duration.ofSeconds(30);

    private final String id = URLDecoder.decode(getSelf().path().name(), StandardCharsets.UTF_8);
    private final String owner = UUID.randomUUID().toString();
    private final Shared shared;
    private final WorldSettings settings;
    private final List<Early> early = new ArrayList<>();

    private @Nullable ActorRef journal;
    private @Nullable RunningWorld world;
    private RunningWorld.@Nullable Commit committing;
    private @Nullable String trouble;

    /** The parcels that are committed, and so may be offered. */
    private Set<Request> parcels = Set.of();

    private boolean hasCommitted;
    private boolean fallsAsleep;
    private boolean isStopping;
    private boolean hasWrittenLastEntry;

    // These are readings of System.nanoTime.
    private long frameDue;
    private long lastCommit;
    private long lastCheckpoint;
    private long lastBusy = System.nanoTime();

    WorldActor(Shared shared) {
        this.shared = shared;
        settings = shared.settings();
    }

    @Override
    public void preStart() {
        shared.actors().incrementAndGet();
        load();
        getTimers().startTimerWithFixedDelay(Signal.EVERY_SECOND, Signal.EVERY_SECOND, Duration.ofSeconds(1));
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .matchAny(message -> {
                    try {
                        handle(message, getSender());
                    } catch (IOException | RuntimeException | Error thrown) {
                        fail(
                                "The world '" + id + "' cannot run. " + RunningWorld.describe(thrown),
                                thrown,
                                RETRY_PROGRAM);
                    }
                })
                .build();
    }

    private void handle(Object message, ActorRef sender) throws IOException {
        if (message instanceof Tick tick && tick.world().equals(world) && !isStopping) {
            runFrame(tick.world());
        } else if (message instanceof Request || message instanceof Subscribe) {
            receive(message, sender);
        } else if (message instanceof Reply receipt && world != null) {
            world.offer(receipt);
        } else if (message instanceof Signal signal) {
            switch (signal) {
                case STOP -> stop();
                case LOAD -> load();
                case EVERY_SECOND -> everySecond();
            }
        } else if (sender.equals(journal)) {
            hearFromJournal(message);
        }
    }

    private void hearFromJournal(Object news) throws IOException {
        if (news instanceof JournalActor.Loaded loaded) {
            start(loaded.entries());
        } else if (news instanceof JournalActor.Committed) {
            committed(requireNonNull(world), requireNonNull(committing));
        } else if (news instanceof JournalActor.Failed failed) {
            fail(
                    "The journal of the world '" + id + "' is out of reach. " + RunningWorld.describe(failed.cause()),
                    null,
                    RETRY_DATABASE);
        } else if (news instanceof JournalActor.Flushed) {
            getContext().stop(getSelf());
        }
    }

    private void load() {
        journal = getContext().actorOf(Props.create(JournalActor.class, () -> new JournalActor(id)));
    }

    private void start(List<Entry> entries) throws IOException {
        if (hasCommitted && !entries.isEmpty() && !entries.get(0).owner().equals(owner)) {
            hasCommitted = false;
            fail("Another node has taken over the world '" + id + "'.", null, YIELD_TO_OTHER_OWNER);
            return;
        }
        if (early.isEmpty()
                && !entries.isEmpty()
                && entries.get(entries.size() - 1).role() == Entry.Role.ASLEEP) {
            // Nobody has spoken to it. A wake was on its way as it fell asleep.
            fallAsleep();
            return;
        }
        RunningWorld started = new RunningWorld(id, owner, settings, entries);
        world = started;
        commit(started);
        early.forEach(waiting -> offer(started, waiting.message(), waiting.sender()));
        early.clear();
        frameDue = System.nanoTime();
        getSelf().tell(new Tick(started), getSelf());
    }

    private void receive(Object message, ActorRef sender) {
        lastBusy = System.nanoTime();
        if (trouble != null) {
            sender.tell(new Trouble(id, trouble), getSelf());
        } else if (committing != null && hasPassed(SLOW_COMMIT, lastCommit)) {
            sender.tell(new Trouble(id, "The database is slow to commit the world '" + id + "'."), getSelf());
        }
        if (world != null) {
            offer(world, message, sender);
        } else if (trouble == null && early.size() < LoggedApp.MOST_INPUTS) {
            early.add(new Early(message, sender));
        }
    }

    private static void offer(RunningWorld world, Object message, ActorRef sender) {
        if (message instanceof Request request) {
            world.offer(request, sender);
        } else {
            world.feed.subscribe(sender, ((Subscribe) message).next());
        }
    }

    /** Frames are due at whole ticks, and one that is late covers all that have passed, as under a server loop. */
    private void runFrame(RunningWorld running) throws IOException {
        long tick = settings.tick().toNanos();
        long delta = (Math.max(0, System.nanoTime() - frameDue) / tick + 1) * tick;
        frameDue += delta;
        running.runFrame(Duration.ofNanos(delta));
        commitIfDue(running);
        ActorRef self = getSelf();
        long wait = frameDue - System.nanoTime();
        Runnable next = () -> self.tell(new Tick(running), self);
        if (wait > 0) {
            var unused = shared.clock().schedule(next, wait, TimeUnit.NANOSECONDS);
        } else {
            next.run();
        }
    }

    private void commitIfDue(RunningWorld running) throws IOException {
        if (committing != null) {
            return;
        }
        if (hasPassed(settings.checkpointEvery(), lastCheckpoint) || running.hasLongLog()) {
            running.checkpoint();
            commit(running);
        } else if (hasPassed(settings.commitEvery(), lastCommit) && running.hasOutput()) {
            commit(running);
        }
    }

    private void commit(RunningWorld running) {
        committing = running.nextCommit(fallsAsleep && hasWrittenLastEntry);
        lastCommit = System.nanoTime();
        if (committing.entry().startsLog()) {
            // Worlds that started together should not all be checkpointed together.
            lastCheckpoint = lastCommit
                    - ThreadLocalRandom.current()
                            .nextLong(settings.checkpointEvery().toNanos() / 4 + 1);
        }
        requireNonNull(journal).tell(committing.entry(), getSelf());
    }

    private void committed(RunningWorld running, RunningWorld.Commit commit) throws IOException {
        committing = null;
        trouble = null;
        hasCommitted = true;
        shared.running().add(id);
        running.feed.commitUpTo(commit.published());
        commit.answers().forEach(answer -> answer.to().tell(answer.reply(), getSelf()));
        commit.parcels().stream().filter(parcel -> !parcels.contains(parcel)).forEach(this::offerParcel);
        parcels = new LinkedHashSet<>(commit.parcels());
        if (hasWrittenLastEntry) {
            requireNonNull(journal).tell(new JournalActor.Flush(), getSelf());
        } else if (isStopping) {
            stop();
        } else {
            commitIfDue(running);
        }
    }

    private void offerParcel(Request parcel) {
        shared.worlds().get().tell(parcel, getSelf());
    }

    private void everySecond() throws IOException {
        if (isStopping) {
            return;
        }
        parcels.forEach(this::offerParcel);
        if (world != null && !world.isIdle()) {
            lastBusy = System.nanoTime();
        } else if (!fallsAsleep && hasPassed(world != null ? settings.sleepAfter() : FORGET_TROUBLED, lastBusy)) {
            fallAsleep();
        }
    }

    private void fallAsleep() {
        fallsAsleep = true;
        getContext().getParent().tell(new ShardRegion.Passivate(Signal.STOP), getSelf());
    }

    /** Ends the journal with a checkpoint, so that the next owner has nothing to replay and may be another release. */
    private void stop() throws IOException {
        isStopping = true;
        if (world == null) {
            getContext().stop(getSelf());
        } else if (committing == null && !hasWrittenLastEntry) {
            fallsAsleep &= world.isIdle();
            hasWrittenLastEntry = true;
            world.checkpoint();
            commit(world);
        }
    }

    private void fail(String reason, @Nullable Throwable cause, Duration retryAfter) {
        if (trouble == null) {
            LogBridge.LOG.log(cause == null ? System.Logger.Level.WARNING : System.Logger.Level.ERROR, reason, cause);
        }
        trouble = reason;
        early.forEach(waiting -> waiting.sender().tell(new Trouble(id, reason), getSelf()));
        early.clear();
        drop();
        if (isStopping) {
            fallsAsleep = false;
            getContext().stop(getSelf());
        } else {
            // The worlds of a node fail together, and should not all come back in the same instant.
            getTimers()
                    .startSingleTimer(
                            Signal.LOAD,
                            Signal.LOAD,
                            retryAfter.plusMillis(ThreadLocalRandom.current().nextLong(1_000)));
        }
    }

    private void drop() {
        shared.running().remove(id);
        if (journal != null) {
            getContext().stop(journal);
        }
        if (world != null) {
            world.close();
        }
        journal = null;
        world = null;
        committing = null;
        parcels = Set.of();
    }

    @Override
    public void postStop() {
        drop();
        shared.actors().decrementAndGet();
        if (isStopping && !fallsAsleep) {
            // Sharding starts a world on its new node only when a message comes for it.
            shared.worlds().get().tell(new Wake(id), ActorRef.noSender());
        }
    }

    private static boolean hasPassed(Duration span, long since) {
        return System.nanoTime() - since >= span.toNanos();
    }
}
