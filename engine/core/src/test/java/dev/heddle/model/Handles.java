package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The part of a system's setup that a {@link Script} needs, so that one script runs on the engine and on the model. */
interface Handles {
    Rows query(QuerySpec spec);

    Resource resource(Kind kind, boolean writes);

    Consumer<Command> commands();

    Function<Command, Entity> spawner();

    interface Rows {
        int count();

        /** Null unless the entity matches. */
        Cursor get(Entity entity);

        /** Visits each match, and returns the results in row order, or sorted if the style has no order to show. */
        List<Long> visit(Style style, ToLongFunction<Cursor> body);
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
