package dev.heddle.model;

import dev.heddle.model.AppSpec.Topic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The rules for messages and removals. Each reader has a queue of its own, with all that it has yet to read. */
final class ModelMessages {
    /** A message, and how many frames and steps had begun when it was written. */
    private record Letter(Topic topic, Object message, long frame, long steps) {}

    private final ModelApp app;
    private final List<ModelReader> readers = new ArrayList<>();

    /** Those that are kept, whoever has read them. */
    private final Map<Topic, Queue<Letter>> kept = new HashMap<>();

    ModelMessages(ModelApp app) {
        this.app = app;
    }

    Handles.Reader addReader(Topic topic, ModelSystem system) {
        ModelReader reader = new ModelReader(topic, system);
        readers.add(reader);
        return reader;
    }

    void write(Topic topic, Object message) {
        Letter letter = new Letter(topic, message, app.clock.frame, app.clock.steps);
        keptOf(topic).add(letter);
        readersOf(topic).forEach(reader -> reader.unread.add(letter));
    }

    boolean areAnyUnread() {
        return readers.stream().anyMatch(reader -> !reader.unread.isEmpty());
    }

    void endFrame() {
        for (ModelReader reader : readers) {
            while (!reader.unread.isEmpty() && isExpired(reader.unread.peek())) {
                if (reader.topic.removals() && reader.system.wasSkipped()) {
                    app.meet(Feature.REMOVAL_KEPT_FOR_SKIPPED_READER);
                    break;
                }
                app.meet(Feature.MESSAGE_MISSED);
                reader.unread.remove();
                reader.missed++;
            }
        }
        kept.forEach((topic, letters) -> {
            // Every queue ends with the latest message, so the longest holds all that some reader still waits for.
            int awaited = readersOf(topic)
                    .mapToInt(reader -> reader.unread.size())
                    .max()
                    .orElse(0);
            while (letters.size() > awaited && isExpired(letters.peek())) {
                letters.remove();
            }
        });
    }

    private Queue<Letter> keptOf(Topic topic) {
        return kept.computeIfAbsent(topic, unused -> new ArrayDeque<>());
    }

    /** A message lasts to the end of the next frame, and until a whole step has run if a step has a reader for it. */
    private boolean isExpired(Letter letter) {
        boolean old = letter.frame < app.clock.frame;
        boolean waitsForStep =
                letter.steps == app.clock.steps && readersOf(letter.topic).anyMatch(reader -> reader.system.inStep);
        app.meetIf(old && waitsForStep, Feature.MESSAGE_KEPT_FOR_STEP);
        return old && !waitsForStep;
    }

    private Stream<ModelReader> readersOf(Topic topic) {
        return readers.stream().filter(reader -> reader.topic.equals(topic));
    }

    private final class ModelReader implements Handles.Reader {
        private final Topic topic;
        private final ModelSystem system;
        private final Queue<Letter> unread = new ArrayDeque<>();
        private long missed;

        ModelReader(Topic topic, ModelSystem system) {
            this.topic = topic;
            this.system = system;
        }

        @Override
        public int backlog() {
            return keptOf(topic).size();
        }

        @Override
        public long missed() {
            return missed;
        }

        @Override
        public void forEach(Consumer<Object> body) {
            for (int left = unread.size(); left > 0; left--) {
                Object message = unread.remove().message;
                app.meetIf(topic.removals(), Feature.REMOVAL_READ);
                app.meetIf(!topic.removals() && system.inStep, Feature.MESSAGE_READ_IN_STEP);
                system.run.attempt(null, message, () -> body.accept(message));
            }
        }
    }
}
