package dev.heddle.model;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.model.Command.Verb;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The commands of one run of a system or observer, and the rules for what a failure costs it. */
final class ModelRun {
    /** The row or message that threw. Either may be null. */
    private record Culprit(Entity entity, Object message) {}

    private static final int MOST_REPORTED = 1_000;

    private final ModelApp app;
    private final String name;
    private final Object event;
    private final boolean isolates;
    private final List<Command> commands = new ArrayList<>();
    private final BitSet cancelled = new BitSet();
    private final List<Culprit> skipped = new ArrayList<>();

    /** Null unless the whole run has failed. */
    private Culprit fatal;

    /** The event is null unless this is an observer's run. */
    ModelRun(ModelApp app, String name, Object event, boolean isolates) {
        this.app = app;
        this.name = name;
        this.event = event;
        this.isolates = isolates;
    }

    void record(Command command) {
        commands.add(command);
    }

    /**
     * Runs a loop's body for one row or message. If that throws, it is skipped under isolation, and otherwise this
     * throws too.
     *
     * @return whether it was skipped
     */
    boolean attempt(Entity entity, Object message, Runnable body) {
        int first = commands.size();
        try {
            body.run();
            return false;
        } catch (PlannedFailure planned) {
            if (!isolates) {
                app.meet(entity != null ? Feature.ROW_FAILS_RUN : Feature.MESSAGE_FAILS_RUN);
                blame(new Culprit(entity, message));
                throw planned;
            }
            app.meet(entity != null ? Feature.ROW_SKIPPED : Feature.MESSAGE_SKIPPED);
            cancelled.set(first, commands.size());
            skipped.add(new Culprit(entity, message));
            return true;
        }
    }

    void fail() {
        app.meet(event == null ? Feature.SYSTEM_FAILS : Feature.OBSERVER_FAILS);
        blame(new Culprit(null, null));
    }

    /** Of the rows that throw in a parallel loop, the first is reported. */
    private void blame(Culprit culprit) {
        fatal = fatal == null ? culprit : fatal;
    }

    /** Tells the handler what went wrong, and drops the commands if the whole run failed. */
    void reportFailures() {
        skipped.stream().limit(MOST_REPORTED).forEach(this::report);
        if (fatal != null) {
            report(fatal);
            commands.forEach(this::drop);
            commands.clear();
        }
    }

    private void report(Culprit culprit) {
        app.report(
                name,
                culprit.entity != null ? culprit.entity : entityOfEvent(),
                culprit.message != null ? culprit.message : event,
                PlannedFailure.class);
    }

    private Entity entityOfEvent() {
        if (event instanceof Added<?> added) {
            return added.entity();
        }
        if (event instanceof Replaced<?> replaced) {
            return replaced.entity();
        }
        return event instanceof Removed<?> removed ? removed.entity() : null;
    }

    void applyCommands() {
        for (int index = 0; index < commands.size(); index++) {
            if (cancelled.get(index)) {
                drop(commands.get(index));
                continue;
            }
            try {
                app.commands.apply(commands.get(index));
            } catch (PlannedFailure planned) {
                app.report(name, null, null, PlannedFailure.class);
                app.meetIf(index + 1 < commands.size(), isolates ? Feature.COMMAND_SKIPPED : Feature.COMMAND_FAILS_RUN);
                if (!isolates) {
                    cancelled.set(index, commands.size());
                }
            }
        }
    }

    private void drop(Command command) {
        if (command.verb() == Verb.SPAWN_WITH_ID) {
            app.meet(Feature.RESERVED_ID_DROPPED);
            app.world.free(command.target());
        }
    }
}
