package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.Local;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import java.io.IOException;
import java.io.PrintStream;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Snapshots, their rules, and replay. */
final class Saving {
    /** Was {@code record Hp(int hp)} in the first version. */
    record Life(float points, int shield) {}

    record Title(String text) {}

    static final class Deck {
        final Deque<String> cards = new ArrayDeque<>();
    }

    record SavedDeck(List<String> cards) {}

    private Saving() {}

    static void checkpoint(App app, App other, Path file) throws IOException {
        Snapshot snapshot = Snapshot.take(app);
        app.update();
        snapshot.restoreInto(app); // Rolls back.

        snapshot.writeTo(file);
        Snapshot.readFrom(file).restoreInto(other); // Goes on elsewhere.
    }

    static Runnable waves(SystemSetup system) {
        Local<Integer> wave = system.local("wave", Integer.class, () -> 0);
        Commands commands = system.commands();
        return () -> {
            wave.set(wave.get() + 1);
            commands.spawn(new Title("wave " + wave.get()));
        };
    }

    static void addRules(App.Builder app) {
        app.snapshotRules(rules -> rules.declare(Title.class)
                .declareTransient(Socket.class)
                .addCodec(Deck.class, SavedDeck.class, deck -> new SavedDeck(List.copyOf(deck.cards)), Saving::deckOf));
    }

    private static Deck deckOf(SavedDeck saved) {
        Deck deck = new Deck();
        deck.cards.addAll(saved.cards());
        return deck;
    }

    static void addMigrations(App.Builder app, String formerName) {
        app.snapshotRules(rules -> rules.addFormerName(Life.class, formerName).addMigration(Life.class, fields -> {
            if (fields.has("hp", int.class)) {
                fields.set("points", (float) fields.get("hp", int.class)).remove("hp");
            }
        }));
    }

    static void record(App app, Path log, int frames, PrintStream out) throws IOException {
        try (Recording recording = Recording.start(app, log)) {
            for (int frame = 0; frame < frames; frame++) {
                app.update();
            }
            recording.gaps().forEach(out::println);
        }
    }

    static void replay(App app, Path log, PrintStream out) throws IOException {
        try (Replay replay = Replay.open(app, log)) {
            replay.runToEnd();
            out.println(replay); // Says that it agrees, or in which frame it first differs.
        }
    }
}
