package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.model.AppSpec.Frame;
import dev.heddle.model.AppSpec.ObserverSpec;
import dev.heddle.model.AppSpec.Send;
import dev.heddle.model.AppSpec.SystemSpec;
import dev.heddle.model.Command.Verb;
import dev.heddle.model.ModelWorld.Cell;
import dev.heddle.model.Outcome.Failure;
import dev.heddle.model.Outcome.Member;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Runs a generated app by the manual's rules, one thing after another. It holds the model's parts, and runs frames. */
final class ModelApp {
    private static final List<Stage> STEP_STAGES = List.of(Stage.FIXED_UPDATE, Stage.AFTER_FIXED_STEP);

    final AppSpec spec;
    final ModelWorld world;
    final ModelClock clock = new ModelClock();
    final ModelMessages messages;
    final ModelStates states;
    final ModelHierarchy hierarchy;
    final ModelRelations relations = new ModelRelations(this);
    final ModelDelays delays = new ModelDelays(this);
    final ModelTasks tasks = new ModelTasks(this);
    final Set<String> switchedOff = new HashSet<>();
    final ModelCommands commands;
    final Map<String, ModelSystem> systems = new HashMap<>();
    final Map<String, Long> digests = new TreeMap<>();

    /** Null between frames. */
    Stage stage;

    private final List<Failure> failures = new ArrayList<>();
    private final Set<Feature> met;

    /** Sets a model up, which will add each feature that it meets to a set. */
    ModelApp(AppSpec spec, Set<Feature> met) {
        this.spec = spec;
        world = new ModelWorld(spec.sparse());
        messages = new ModelMessages(this);
        states = new ModelStates(this);
        hierarchy = new ModelHierarchy(this);
        commands = new ModelCommands(this);
        this.met = met;
        for (SystemSpec system : spec.systems()) {
            systems.put(
                    system.name(),
                    new ModelSystem(this, system.name(), system.body(), STEP_STAGES.contains(system.stage())));
        }
        for (ObserverSpec observer : spec.observers()) {
            systems.put(observer.name(), new ModelSystem(this, observer.name(), observer.body(), false));
        }
        spec.population().forEach(commands::applyDirectly);
    }

    Outcome runFrame(Frame frame) {
        if (clock.frame == spec.framesBeforeRestore()) {
            meetIf(clock.frame == 0, Feature.RESTORE_BEFORE_STARTUP);
            meetIf(delays.areAnyWaiting(), Feature.RESTORE_WITH_DELAYS);
            meetIf(tasks.areAnyPending(), Feature.RESTORE_WITH_TASKS);
            meetIf(messages.areAnyUnread(), Feature.RESTORE_WITH_UNREAD_MESSAGES);
            meetIf(states.areAnyRequested(), Feature.RESTORE_WITH_PENDING_STATE);
        }
        if (clock.frame == 0) {
            runStage(Stage.STARTUP);
        }
        clock.beginFrame(frame.delta());
        stage = Stage.FIRST;
        List<Object> answers = new ArrayList<>();
        frame.sends().forEach(send -> deliver(send, answers));
        tasks.deliver();
        delays.applyDue();
        runStage(Stage.PRE_UPDATE);
        stage = Stage.STATE_TRANSITION;
        states.transition();
        int steps = 0;
        for (; clock.beginStepIfDue(); steps++) {
            stage = Stage.FIXED_FIRST;
            delays.applyDue();
            STEP_STAGES.forEach(this::runStage);
        }
        meetIf(steps == 0, Feature.FRAME_WITHOUT_STEP);
        meetIf(steps > 1, Feature.FRAME_WITH_SEVERAL_STEPS);
        runStage(Stage.UPDATE);
        messages.endFrame();
        return takeOutcome(answers);
    }

    private void deliver(Send send, List<Object> answers) {
        switch (send.route()) {
            case EVENT -> {
                meet(Feature.INBOX_EVENT);
                commands.applyDirectly(new Command(
                        Verb.TRIGGER, null, List.of(), send.commands().get(0).seed()));
            }
            case SUBMIT -> {
                meet(Feature.INBOX_COMMANDS);
                // Isolation is for systems and observers, so a failure here always drops the rest of the submission.
                ModelRun run = new ModelRun(this, "inbox", null, false);
                send.commands().forEach(run::record);
                run.applyCommands();
            }
            case CALL -> {
                try {
                    world.begin();
                    send.commands().forEach(commands::applyDirectly);
                    answers.add(world.inOrder().size());
                    meet(Feature.INBOX_CALL);
                } catch (PlannedFailure planned) {
                    answers.add(PlannedFailure.class);
                    meet(Feature.INBOX_CALL_FAILS);
                }
            }
        }
    }

    /** Runs a stage's systems, reports their failures and applies their commands. Says whether it has any systems. */
    boolean runStage(Stage next) {
        Stage enclosing = stage;
        stage = next;
        List<ModelRun> runs = Rules.totalOrder(spec, next).stream()
                .map(system -> systems.get(system.name()).takeTurn(system))
                .toList();
        runs.forEach(ModelRun::reportFailures);
        runs.forEach(ModelRun::applyCommands);
        stage = enclosing;
        return !runs.isEmpty();
    }

    void report(String system, Entity entity, Object input, Class<?> cause) {
        failures.add(new Failure(system, stage, clock.frame, entity, input, cause));
    }

    void meet(Feature feature) {
        met.add(feature);
    }

    void meetIf(boolean happened, Feature feature) {
        if (happened) {
            meet(feature);
        }
    }

    private Outcome takeOutcome(List<Object> answers) {
        List<Member> members = new ArrayList<>();
        world.inOrder().forEach(entity -> members.add(new Member(entity, valuesOf(world.componentsOf(entity)))));
        Outcome outcome = new Outcome(
                members,
                valuesOf(world.resources),
                states.present(),
                commands.skipped,
                new TreeMap<>(digests),
                List.copyOf(failures),
                answers);
        digests.clear();
        failures.clear();
        return outcome;
    }

    private static Map<Kind, Object> valuesOf(Map<Kind, Cell> cells) {
        Map<Kind, Object> values = new EnumMap<>(Kind.class);
        cells.forEach((kind, cell) -> values.put(kind, cell.value()));
        return values;
    }
}
