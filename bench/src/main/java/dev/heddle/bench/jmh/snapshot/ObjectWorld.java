package dev.heddle.bench.jmh.snapshot;

import dev.heddle.app.App;
import dev.heddle.time.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kinds of component that a snapshot cannot copy as arrays. */
public enum ObjectWorld {
    /** One of Heddle's own objects. */
    TIMER,
    /** A mutable object with a codec of the app's. */
    CODEC,
    /** A record that holds a list of records and a timer. */
    LIST,
    /** A record whose constructor copies its list. */
    COPIED_LIST,
    /** A record that holds a {@code HashMap}. */
    MAP,
    /** A record that holds an unmodifiable view. */
    VIEW;

    static final class Health {
        int points;
        float armour;

        Health(int points, float armour) {
            this.points = points;
            this.armour = armour;
        }
    }

    record SavedHealth(int points, float armour) {}

    record Item(String name, int count) {}

    record Bag(List<Item> items, Timer refill) {}

    record Route(List<Integer> stops) {
        Route {
            stops = List.copyOf(stops);
        }
    }

    record Stock(Map<String, Integer> counts) {}

    record Titles(List<String> names) {}

    static App empty() {
        return App.builder()
                .threads(1)
                .snapshotRules(rules -> rules.addCodec(
                        Health.class,
                        SavedHealth.class,
                        health -> new SavedHealth(health.points, health.armour),
                        saved -> new Health(saved.points(), saved.armour())))
                .build();
    }

    App of(int entities) {
        App app = empty();
        app.world().spawnBatch(entities, this::componentAt);
        return app;
    }

    private Object componentAt(int index) {
        return switch (this) {
            case TIMER -> timerAt(index);
            case CODEC -> new Health(index, index / 2f);
            case LIST ->
                new Bag(new ArrayList<>(List.of(new Item("rope", index), new Item("torch", 2))), timerAt(index));
            case COPIED_LIST -> new Route(List.of(index, index + 1, index + 2));
            case MAP -> new Stock(new HashMap<>(Map.of("wood", index, "stone", 2)));
            case VIEW -> new Titles(Collections.unmodifiableList(new ArrayList<>(List.of("first", "no. " + index))));
        };
    }

    private static Timer timerAt(int index) {
        return Timer.repeating(Duration.ofSeconds(1)).tick(Duration.ofMillis(index));
    }
}
