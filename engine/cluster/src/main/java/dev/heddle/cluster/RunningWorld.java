package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.World;
import dev.heddle.cluster.Message.Entry;
import dev.heddle.cluster.Message.Kind;
import dev.heddle.cluster.Message.Reply;
import dev.heddle.cluster.Message.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * A world between its recovery and its end on one node. It applies each input once, and gathers all that must wait for
 * the next commit: replies, publications and parcels. It belongs to the world's actor, which drops it if a commit
 * fails.
 */
final class RunningWorld implements AutoCloseable {
    record Answer(Reply reply, ActorRef to) {}

    /** An entry, and what may be let out once the journal has it. */
    record Commit(Entry entry, List<Answer> answers, long published, List<Request> parcels) {}

    private record Waiting(Request request, ActorRef sender) {}

    /** How long a sender has to repeat an input. */
    private static final Duration MARKS_KEPT = Duration.ofHours(1);

    private static final int LONGEST_REASON = 2_000;

    final Feed feed = new Feed();

    private final String id;
    private final String owner;
    private final WorldSettings settings;
    private final LoggedApp app;
    private final Marks marks = new Marks();
    private final Sequencer sequencer = new Sequencer();
    private final Map<InputId, Waiting> queue = new LinkedHashMap<>();

    /** Other worlds' replies to this one's parcels. */
    private final Map<List<Object>, Reply> receipts = new LinkedHashMap<>();

    private final List<Answer> answers = new ArrayList<>();
    private Marks newMarks = new Marks();
    private long publishedInJournal;
    private List<Request> parcelsInJournal = List.of();

    /** How many requests at the head of the queue were in a frame that failed, and may be its cause. */
    private int suspects;

    private boolean hasClosedItself;

    /** Replays the entries from the last checkpoint on, or starts a new world if there are none. */
    RunningWorld(String id, String owner, WorldSettings settings, List<Entry> entries) throws IOException {
        this.id = id;
        this.owner = owner;
        this.settings = settings;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        if (!entries.isEmpty()) {
            settings.release().requireReadable(id, entries);
        }
        for (Entry entry : entries) {
            log.writeBytes(entry.log());
            entry.marks().forEach(marks::add);
            entry.recent().forEach(feed::add);
        }
        app = new LoggedApp(id, settings, feed, log.toByteArray());
        if (!entries.isEmpty()) {
            feed.commitUpTo(Outbox.published(app.world()));
        }
    }

    /** Takes a request, unless the queue is full or an earlier one is missing. Its sender will then repeat it. */
    void offer(Request request, ActorRef sender) {
        if (queue.size() < LoggedApp.MOST_INPUTS && sequencer.admit(request, marks)) {
            queue.put(request.id(), new Waiting(request, sender));
        }
    }

    void offer(Reply receipt) {
        if (receipts.size() < LoggedApp.MOST_INPUTS / 2) {
            receipts.put(List.of(receipt.world(), receipt.id()), receipt);
        }
    }

    /**
     * Runs a frame with the inputs that wait, and then answers the questions. If the frame fails it is undone, and the
     * next frames take half of the inputs each, until the one that is to blame stands alone. It throws if the frame
     * fails with no input too.
     */
    void runFrame(Duration delta) throws IOException {
        List<Waiting> taken = queue.values().stream()
                .limit(suspects == 0 ? queue.size() : (suspects + 1) / 2)
                .toList();
        List<Object> events = new ArrayList<>();
        List<Waiting> applied = new ArrayList<>();
        for (Waiting waiting : taken) {
            if (waiting.request().kind() != Kind.QUESTION) {
                decode(waiting).ifPresent(event -> {
                    events.add(event);
                    applied.add(waiting);
                });
            }
        }
        try {
            app.advance(List.copyOf(receipts.values()), events, delta);
        } catch (RuntimeException | Error thrown) {
            if (applied.isEmpty()) {
                throw thrown;
            }
            LogBridge.LOG.log(
                    System.Logger.Level.WARNING,
                    "A frame of the world '" + id + "' has failed, and is undone.",
                    thrown);
            app.undo();
            suspects = taken.size();
            if (applied.size() == 1) {
                // The input is to blame only if the frame works without it.
                app.advance(List.of(), List.of(), delta);
                hasClosedItself = app.keepFrame();
                settle(applied.get(0), "It was not applied, because its frame failed: " + describe(thrown));
                suspects = 0;
            }
            return;
        } finally {
            receipts.clear();
        }
        hasClosedItself = app.keepFrame() || (hasClosedItself && applied.isEmpty());
        suspects = Math.max(0, suspects - taken.size());
        applied.forEach(waiting -> settle(waiting, null));
        for (Waiting waiting : taken) {
            if (waiting.request().kind() == Kind.QUESTION) {
                answer(waiting);
            }
        }
    }

    /** Gives nothing for an input that has come before or cannot be decoded, and replies to it. */
    private Optional<Object> decode(Waiting waiting) {
        Request request = waiting.request();
        Marks.Span earlier = marks.find(request.id());
        if (earlier != null) {
            reply(
                    waiting,
                    earlier.wasRejected()
                            ? "It was rejected when it first came, for a reason that the world's node has logged."
                            : null,
                    new byte[0]);
            return Optional.empty();
        }
        if (!app.exists()) {
            settle(waiting, noSuchWorld());
            return Optional.empty();
        }
        try {
            return Optional.of(
                    request.kind() == Kind.GROUP
                            ? new Outbox.Group(request.id().world(), request.value())
                            : app.decode(request.value()));
        } catch (RuntimeException | Error undecoded) {
            LogBridge.LOG.log(
                    System.Logger.Level.WARNING,
                    "The world '" + id + "' cannot decode an input. " + undecoded.getMessage());
            settle(waiting, "The world cannot decode it, and may have no observer for it: " + describe(undecoded));
            return Optional.empty();
        }
    }

    private String noSuchWorld() {
        return "There is no world '" + id + "'.";
    }

    private void settle(Waiting waiting, @Nullable String rejection) {
        // A rejection is journalled too, or a copy that is still on its way could be applied after all.
        Marks.Span span = Marks.Span.of(waiting.request().id(), rejection != null);
        marks.add(span);
        newMarks.add(span);
        reply(waiting, rejection, new byte[0]);
    }

    private void answer(Waiting waiting) throws IOException {
        byte[] answer = new byte[0];
        if (!app.exists()) {
            reply(waiting, noSuchWorld(), answer);
            return;
        }
        String rejection = null;
        try {
            Object question = app.decode(waiting.request().value());
            BiFunction<World, Object, ?> function = requireNonNull(
                    settings.questions().get(question.getClass()),
                    "The world's node has no such question. Give its builder addQuestion.");
            answer = settings.codecs()
                    .encode(requireNonNull(
                            function.apply(app.world(), question),
                            "The answer is null. Give a record that can stand for none."));
        } catch (RuntimeException | Error thrown) {
            rejection = "The question failed: " + describe(thrown);
        }
        if (app.wasChangedDirectly()) {
            app.undo();
            rejection =
                    "The question changed the world or held a write handle, and that was undone. Send an event instead.";
        }
        reply(waiting, rejection, answer);
    }

    private void reply(Waiting waiting, @Nullable String rejection, byte[] answer) {
        queue.remove(waiting.request().id());
        answers.add(new Answer(new Reply(id, waiting.request().id(), rejection, answer), waiting.sender()));
    }

    static String describe(Throwable thrown) {
        Throwable root = thrown;
        for (int depth = 0; root.getCause() != null && depth < 10; depth++) {
            root = root.getCause();
        }
        String text = requireNonNullElse(thrown.getMessage(), thrown.toString());
        text += text.contains(String.valueOf(root.getMessage())) ? "" : " (" + root + ")";
        return text.substring(0, Math.min(text.length(), LONGEST_REASON));
    }

    /** Frames that nobody has heard of need not be stored: a failover runs them afresh. */
    boolean hasOutput() {
        return !answers.isEmpty()
                || Outbox.published(app.world()) > publishedInJournal
                || !Outbox.parcels(app.world()).equals(parcelsInJournal);
    }

    boolean isIdle() throws IOException {
        if (feed.hasSubscribers()
                || !queue.isEmpty()
                || !answers.isEmpty()
                || !Outbox.parcels(app.world()).isEmpty()) {
            return false;
        }
        boolean isIdle = hasClosedItself || !app.exists() || settings.isIdle().test(app.world());
        if (app.wasChangedDirectly()) {
            throw new IllegalStateException(
                    "The test of sleepAfter changed the world, or held a write handle. It may only read.");
        }
        return isIdle;
    }

    boolean hasLongLog() {
        return app.hasLongLog();
    }

    void checkpoint() throws IOException {
        app.checkpoint();
    }

    Commit nextCommit(boolean fallsAsleep) {
        LoggedApp.Piece piece = app.takePiece();
        Entry.Role role =
                !piece.startsLog() ? Entry.Role.FRAMES : fallsAsleep ? Entry.Role.ASLEEP : Entry.Role.CHECKPOINT;
        if (piece.startsLog()) {
            marks.forgetBefore(System.currentTimeMillis() - MARKS_KEPT.toMillis());
        }
        publishedInJournal = Outbox.published(app.world());
        parcelsInJournal = Outbox.parcels(app.world());
        Commit commit = new Commit(
                new Entry(
                        role,
                        settings.release().name(),
                        owner,
                        piece.hasFrames(),
                        (piece.startsLog() ? marks : newMarks).spans(),
                        piece.startsLog() ? feed.recent() : List.of(),
                        piece.bytes()),
                List.copyOf(answers),
                publishedInJournal,
                parcelsInJournal);
        answers.clear();
        newMarks = new Marks();
        return commit;
    }

    @Override
    public void close() {
        app.close();
    }
}
