package dev.heddle.internal.format;

import dev.heddle.Entity;
import dev.heddle.time.Stopwatch;
import dev.heddle.time.Timer;
import java.util.ArrayList;
import java.util.List;

/** The types of the {@link Colony}. Its files hold their names and fields, so neither may change. */
final class ColonyTypes {
    private ColonyTypes() {}

    enum Season {
        SUMMER,
        WINTER
    }

    enum Alert {
        CALM,
        RAID
    }

    // Components.

    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {}

    record Dust() {}

    record Cell(int column, int row) {}

    record Ant(String name, Cell home, Entity nest) {}

    record Health(int points) {}

    record Badge(int number) {}

    record Nest(String name) {}

    record Spark(int generation) {}

    record Fuse(Timer timer) {}

    enum Caste {
        WORKER,
        SOLDIER
    }

    /** A mutable component, which several ants share and which is saved by a codec. */
    static final class Store {
        int grains;

        Store(int grains) {
            this.grains = grains;
        }
    }

    record SavedStore(int grains) {}

    /** Transient, as a component, a resource, a field and an element. */
    static final class Radio {}

    // Resources.

    record Census(double sumOfX, int count) {}

    record Losses(int points, int nests) {}

    record Attic(List<Object> values, List<Object> views, Radio radio) {}

    record Uptime(Stopwatch watch) {}

    /** What the systems have seen. A page covers one frame, and the digest covers all pages before it. */
    record Journal(List<String> lines, List<String> lastPage, int digest) {
        Journal turnPage() {
            return new Journal(new ArrayList<>(), List.copyOf(lines), 31 * digest + lines.hashCode());
        }
    }

    // Messages and events.

    record Strayed(Entity mote) {}

    record Tick(long frame) {}

    sealed interface Order {}

    record Hatch(String name, int badge) implements Order {}

    record Bite(int badge, int damage) implements Order {}

    record Ignite(int generation) {}
}
