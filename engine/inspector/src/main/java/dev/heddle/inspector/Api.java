package dev.heddle.inspector;

import static java.util.Objects.requireNonNull;

import dev.heddle.SystemFailure;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.inspect.Inspect;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the page can ask and order. The server's threads call it. */
final class Api implements AutoCloseable {
    private final App app;
    private final boolean allowsEditing;
    private final @Nullable Plugin copy;
    private final Edits edits;
    private final History history;
    private final Profiling profiling;
    private final LiveApp live;
    private final Views views = new Views();

    /** The seconds that the page has frozen to look at. It is guarded by this object's lock. */
    private @Nullable Past past;

    Api(App app, boolean allowsEditing, @Nullable Plugin copy) {
        this.app = app;
        this.allowsEditing = allowsEditing;
        this.copy = copy;
        edits = new Edits(app.inbox());
        history = new History(app, copy != null);
        profiling = new Profiling(app);
        live = new LiveApp(app, edits, history, profiling);
    }

    Object answer(Request request) throws InterruptedException {
        live.notePage();
        if (request.isPost()) {
            return order(request);
        }
        return switch (request.path()) {
            case "/status" -> status();
            case "/overview" -> read(request, views::overview);
            case "/entities" -> read(request, new EntitySearch(request));
            case "/entity" -> read(request, world -> views.entity(world, request.entity()));
            case "/map" -> read(request, new MapSample(request));
            case "/schedule" -> profiling.schedule(live.run(profiling.switchedOff()));
            case "/last-change" -> lastChange(request);
            default -> throw new Refusal(404, "There is no such address.");
        };
    }

    String report() {
        return app.profiler().profile().toHtml();
    }

    private Map<String, Object> status() {
        return Map.of(
                "allowsEditing", allowsEditing,
                "pausedAt", live.pausedAt(),
                "isWaiting", live.isWaitingForFrame(),
                "isClosed", app.isClosed(),
                "failure", Inspect.failureOf(app).map(SystemFailure::getMessage).orElse(""),
                "edits", edits.status(),
                "history", history.status());
    }

    private Object order(Request request) throws InterruptedException {
        if (request.path().equals("/freeze")) {
            return freeze(recentPast());
        }
        if (request.path().equals("/unfreeze")) {
            closePast();
            return Map.of();
        }
        if (!allowsEditing) {
            throw new Refusal(403, "This inspector can only read. Start it with allowEditing().");
        }
        if (Inspect.failureOf(app).isPresent() || app.isClosed()) {
            throw new Refusal("The app runs no more frames, so it cannot be changed.");
        }
        return switch (request.path()) {
            case "/pause" -> live.order(LiveApp.Order.PAUSE);
            case "/resume" -> live.order(LiveApp.Order.RUN);
            case "/step-frame" -> live.order(LiveApp.Order.STEP_FRAME);
            case "/step-system" -> live.order(LiveApp.Order.STEP_SYSTEM);
            case "/edit" -> live.run(world -> edits.set(world, request));
            case "/despawn" -> live.run(world -> edits.despawn(request.entity()));
            case "/switch" ->
                live.run(world -> edits.setEnabled(
                        world, request.text("system"), request.text("on").equals("true")));
            default -> throw new Refusal(404, "There is no such address.");
        };
    }

    private Object read(Request request, Job job) throws InterruptedException {
        return request.has("frame") ? readPast(request.number("frame"), job) : live.run(job);
    }

    private synchronized Object readPast(long frame, Job job) {
        return job.finish(frozen().at(frame));
    }

    private synchronized Past frozen() {
        if (past == null) {
            throw new Refusal("The past is no longer kept. Go back to the present.");
        }
        return past;
    }

    private Past recentPast() throws InterruptedException {
        return new Past((History.Window) live.run(world -> history.window()), requireNonNull(copy));
    }

    private synchronized Map<String, Object> freeze(Past fresh) {
        closePast();
        past = fresh;
        return Map.of("first", fresh.first(), "last", fresh.last(), "caveat", fresh.caveat);
    }

    private Object lastChange(Request request) throws InterruptedException {
        Past source = request.has("frame") ? frozen() : recentPast();
        return LastChange.find(source, request.has("frame") ? request.number("frame") : source.last(), request);
    }

    private synchronized void closePast() {
        if (past != null) {
            past.close();
            past = null;
        }
    }

    @Override
    public void close() {
        live.close();
        profiling.stop();
        closePast();
        try {
            history.close();
        } catch (IOException incomplete) {
            // Nobody will read that log any more.
        }
    }
}
