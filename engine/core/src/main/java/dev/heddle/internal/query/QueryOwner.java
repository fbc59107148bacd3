package dev.heddle.internal.query;

import dev.heddle.Commands;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.ComponentType;

/** The system or world that made a query, and decides when it may be declared and used. */
public interface QueryOwner {
    /** Whether it has direct access, under which entities may move while a row is held. */
    boolean isDirect();

    /** Throws unless terms and handles may be declared now. */
    void requireDeclaring();

    /** Finds or adds a type for a term. */
    ComponentType register(Class<?> key);

    /** Throws unless the calling thread may use the query now. */
    RunContext context();

    /** Hears that a query with a write handle is being used. */
    default void mayWrite() {}

    /** Like {@link #context}, for a loop that {@link #endLoop} will follow. */
    RunContext beginLoop();

    void endLoop(RunContext context);

    /** What {@code row.commands()} gives outside a parallel loop. */
    Commands commands();
}
