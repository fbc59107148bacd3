package dev.heddle.inspector;

import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.time.Time;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Some seconds of the app, which are replayed on a copy. {@link #at} and {@link #close} are for one thread at a time.
 */
final class Past implements AutoCloseable {
    /** A copy of the app that is being driven through a span. */
    static final class Copy implements AutoCloseable {
        final App app;
        private final Replay replay;

        private Copy(App app, History.Span span) {
            this.app = app;
            try {
                replay = Replay.open(app, span.open());
            } catch (IOException | RuntimeException refused) {
                app.close();
                throw new Refusal(
                        "The plugin that timeTravel was given cannot replay this app. " + refused.getMessage());
            }
        }

        long frame() {
            return app.world().resource(Time.class).frame();
        }

        void runTo(long frame) {
            while (frame() < frame) {
                requireFaithful(replay::nextFrame);
            }
        }

        void requireAgreesToEnd() {
            // A span whose last checksum is missing cannot be compared, which is no difference.
            requireFaithful(
                    () -> replay.runToEnd() || replay.firstDifferentFrame().isEmpty());
        }

        /** A past that is not the real one would mislead more than none. */
        private void requireFaithful(Callable<Boolean> run) {
            String problem;
            try {
                problem = run.call() && replay.gaps().isEmpty() ? null : replay.toString();
            } catch (Exception failed) {
                problem = failed.toString();
            }
            if (problem != null) {
                throw new Refusal("The copy does not repeat what the app did. " + problem);
            }
        }

        @Override
        public void close() {
            try (app) {
                replay.close();
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
    }

    final List<History.Span> spans;

    /** A sentence to add to each answer, or nothing. */
    final String caveat;

    private final Plugin plugin;
    private @Nullable Copy copy;
    private History.@Nullable Span copied;

    /** Replays all of it once, and throws unless the copy ends where the app did. */
    Past(History.Window window, Plugin plugin) {
        spans = window.spans();
        this.plugin = plugin;
        Snapshot present = window.present();
        caveat = present == null
                ? " The app is not between frames, so the copy's latest frames could not be compared with it."
                : "";
        for (History.Span span : spans) {
            try (Copy whole = copyAtStartOf(span, none -> {})) {
                if (span.last() < last()) {
                    whole.requireAgreesToEnd();
                } else if (present != null) {
                    whole.runTo(span.last());
                    if (Snapshot.take(whole.app).stateHash() != present.stateHash()) {
                        throw new Refusal(
                                "The copy does not repeat what the app did. Give timeTravel the app's own plugin, and check that its systems are deterministic.");
                    }
                }
            }
        }
    }

    long first() {
        return spans.get(0).first();
    }

    long last() {
        return spans.get(spans.size() - 1).last();
    }

    /** It has one thread, so that it takes none from the running app's pool. */
    Copy copyAtStartOf(History.Span span, Plugin probes) {
        return new Copy(
                App.builder().addPlugin(probes).addPlugin(plugin).threads(1).build(), span);
    }

    /** The world at the end of a frame. It is valid until the next call. */
    World at(long frame) {
        History.Span span = spans.stream()
                .filter(each -> each.first() <= frame && frame <= each.last())
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new Refusal("Frame " + frame + " is no longer kept. Go back to the present."));
        if (copy == null || !span.equals(copied) || copy.frame() > frame) {
            close();
            copy = copyAtStartOf(span, none -> {});
            copied = span;
        }
        Copy driven = copy;
        // One that throws on the way is dropped.
        copy = null;
        try {
            driven.runTo(frame);
        } catch (Refusal differs) {
            driven.close();
            throw differs;
        }
        copy = driven;
        return driven.app.world();
    }

    @Override
    public void close() {
        if (copy != null) {
            copy.close();
            copy = null;
        }
    }
}
