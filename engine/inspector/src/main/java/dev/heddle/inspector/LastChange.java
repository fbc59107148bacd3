package dev.heddle.inspector;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import dev.heddle.profile.FrameRun;
import dev.heddle.time.Time;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds what last changed a field. It replays the past one system at a time, and looks at the field after each system
 * and each stage.
 */
final class LastChange {
    /**
     * The prefix of systems that do nothing but come first, so that what the engine did before them is not laid to a
     * real one.
     */
    private static final String PROBE = "heddle.inspector.before-";

    private static final int MOST_LINES = 1_000;

    private final Request request;
    private final @Nullable Entity entity;
    private Optional<String> text = Optional.empty();
    private @Nullable String answer;

    /** The stage whose commands made the latest change, until the frame's figures tell whose they were. */
    private @Nullable Stage flushed;

    private LastChange(Request request) {
        this.request = request;
        entity = request.has("entity") ? request.entity() : null;
    }

    static Map<String, Object> find(Past past, long upToFrame, Request request) {
        for (int i = past.spans.size() - 1; i >= 0; i--) {
            String answer = new LastChange(request).search(past, past.spans.get(i), upToFrame);
            if (answer != null) {
                return Map.of("answer", answer + past.caveat);
            }
        }
        return Map.of(
                "answer",
                "Nothing has changed it since frame " + past.first() + ", where the recording starts." + past.caveat);
    }

    private @Nullable String search(Past past, History.Span span, long upToFrame) {
        if (span.first() >= upToFrame) {
            return null;
        }
        try (Past.Copy copy = past.copyAtStartOf(span, this::addProbes)) {
            text = read(copy.app.world());
            Inspect.afterEachSystem(
                    copy.app,
                    (system, world) -> look(
                            world,
                            !system.startsWith(PROBE)
                                    ? "the system '" + system + "'"
                                    : system.endsWith("frame")
                                            ? "an input from the inbox, such as an edit, or by a delay"
                                            : "a delay"));
            copy.app.profiler().addListener(this::nameAuthors);
            copy.app.profiler().start();
            copy.runTo(Math.min(span.last(), upToFrame));
            return answer;
        }
    }

    private void addProbes(App.Builder app) {
        app.addSystem(Stage.FIRST, PROBE + "frame", system -> () -> {});
        app.addSystem(Stage.FIXED_FIRST, PROBE + "step", system -> () -> {});
        app.afterEachStage((stage, world) -> {
            if (look(world, "the commands of " + stage.name() + ", or an observer of them")) {
                flushed = stage;
            }
        });
    }

    private boolean look(World world, String culprit) {
        Optional<String> now = read(world);
        if (now.equals(text)) {
            return false;
        }
        answer = "It changed from " + text.orElse("nothing") + " to " + now.orElse("nothing") + " in frame "
                + world.resource(Time.class).frame() + ", by " + culprit + ".";
        text = now;
        flushed = null;
        return true;
    }

    private void nameAuthors(FrameRun frame) {
        Stage stage = flushed;
        flushed = null;
        if (stage != null) {
            String authors = frame.parts().stream()
                    .filter(run -> run.name().equals(stage.name()))
                    .flatMap(run -> run.parts().stream())
                    .filter(system -> system.commands() > 0)
                    .map(system -> "'" + system.name() + "'")
                    .distinct()
                    .collect(Collectors.joining(" or "));
            answer += authors.isEmpty() ? "" : " They came from " + authors + ".";
        }
    }

    private Optional<String> read(World world) {
        Collection<Object> values = entity == null
                ? Inspect.resources(world).entrySet().stream()
                        .filter(resource -> isAsked(resource.getKey()))
                        .map(Map.Entry::getValue)
                        .toList()
                : Inspect.componentsOf(world, entity).stream()
                        .filter(value -> isAsked(Types.of(value)))
                        .toList();
        return values.stream()
                .flatMap(value -> Fields.of(value, MOST_LINES).stream())
                .filter(line -> line.path().equals(request.text("path")))
                .map(Fields.Line::text)
                .findFirst();
    }

    private boolean isAsked(Class<?> type) {
        return Types.idOf(type).equals(request.text("type"));
    }
}
