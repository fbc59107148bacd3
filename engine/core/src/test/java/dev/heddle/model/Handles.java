package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.Topic;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** The part of a system's setup that a {@link Script} needs, so that one script runs on the engine and on the model. */
interface Handles {
    /** A number of the script's own, which a snapshot saves. */
    Supplier<AtomicLong> local(String name, long initial);

    /** The delta and the elapsed time. */
    Supplier<List<Duration>> time();

    BooleanSupplier inState(Enum<?> state);

    /** Lists the sources of a target. */
    Function<Entity, List<Entity>> sources(Kind relation);

    Rows query(QuerySpec spec, Style style);

    Resource resource(Kind kind, boolean writes);

    Consumer<Command> commands();

    Function<Command, Entity> spawner();

    /** Applies commands at once, and makes the system exclusive. It ignores those that are aimed at the dead. */
    Consumer<Command> world();

    Reader reader(Topic topic);

    /** Takes the row, or null outside a loop, and the message. */
    BiConsumer<Cursor, Object> writer(Kind kind);

    interface Reader {
        int backlog();

        long missed();

        void forEach(Consumer<Object> body);
    }

    interface Rows {
        int count();

        /** Null unless the entity matches. */
        Cursor get(Entity entity);

        /** Visits each match, and returns the results in row order, or sorted if the style has no order to show. */
        List<Long> visit(ToLongFunction<Cursor> body);
    }

    interface Cursor {
        Entity entity();

        /** Null if the component is absent. */
        Object get(Kind kind);

        void set(Kind kind, Object value);

        boolean setIfDifferent(Kind kind, Object value);

        void record(Command command);
    }

    interface Resource {
        Sighting look();

        void set(Object value);
    }

    /** A resource's value, or null, and what is new about it. */
    record Sighting(Object value, boolean added, boolean changed, boolean removed) {}
}
