package dev.heddle.snapshot;

import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.schema.hash.ValueHash;
import java.util.function.Consumer;

/** Checksums of small worlds, and of single values. */
public final class Checksums {
    /** A component or resource that is stored by reference, and holds anything. */
    static final class Holder {
        final Object value;

        Holder(Object value) {
            this.value = value;
        }
    }

    private Checksums() {}

    static long ofWorld(Consumer<World> filling) {
        try (App app = App.builder().threads(1).build()) {
            filling.accept(app.world());
            return Snapshot.checksum(app.world());
        }
    }

    static long ofComponent(Object component) {
        return ofWorld(world -> world.spawn(component));
    }

    static long ofResource(Object resource) {
        return ofWorld(world -> world.insertResource(resource));
    }

    static long ofField(Object value) {
        return ofComponent(new Holder(value));
    }

    public static long ofValue(Object value) {
        return new ValueHash(type -> false).hash(value);
    }
}
