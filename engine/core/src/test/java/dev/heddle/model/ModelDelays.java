package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The model's delays, in the order in which they were set. */
final class ModelDelays {
    private record Delay(Duration due, boolean isFixed, Entity owner, String name, Command command) {}

    private final ModelApp app;
    private final List<Delay> waiting = new ArrayList<>();

    ModelDelays(ModelApp app) {
        this.app = app;
    }

    boolean areAnyWaiting() {
        return !waiting.isEmpty();
    }

    private Duration now() {
        return app.clock.readIn(app.stage).get(1);
    }

    /** Says whether its owner, if it has one, was alive. */
    boolean set(Command setting) {
        Command command = setting.delayed();
        Entity owner =
                setting.delayName() != null ? setting.owner() : command.verb().hasTarget() ? command.target() : null;
        if (owner != null && !app.world.isAlive(owner)) {
            return false;
        }
        cancel(owner, setting.delayName());
        waiting.add(new Delay(
                now().plus(setting.span()), ModelClock.isFixed(app.stage), owner, setting.delayName(), command));
        return true;
    }

    void cancel(Entity owner, String name) {
        app.meetIf(
                waiting.removeIf(
                        delay -> name != null && name.equals(delay.name) && Objects.equals(owner, delay.owner)),
                Feature.DELAY_CANCELLED);
    }

    void despawned(Entity entity) {
        app.meetIf(waiting.removeIf(delay -> entity.equals(delay.owner)), Feature.DELAY_DIES_WITH_OWNER);
    }

    /** Gives clones their originals' delays, with the time that those have left. */
    void copy(Map<Entity, Entity> clones) {
        for (Entity member : clones.keySet()) {
            for (Delay delay :
                    waiting.stream().filter(each -> member.equals(each.owner)).toList()) {
                Duration now = app.clock
                        .readIn(delay.isFixed ? Stage.FIXED_FIRST : Stage.FIRST)
                        .get(1);
                waiting.add(new Delay(
                        delay.due.compareTo(now) < 0 ? now : delay.due,
                        delay.isFixed,
                        clones.get(member),
                        delay.name,
                        delay.command.remapped(clones)));
            }
        }
    }

    void applyDue() {
        boolean isFixed = ModelClock.isFixed(app.stage);
        List<Delay> due = waiting.stream()
                .filter(delay -> delay.isFixed == isFixed && delay.due.compareTo(now()) <= 0)
                .sorted(Comparator.comparing(Delay::due))
                .toList();
        for (Delay delay : due) {
            if (waiting.removeIf(other -> isSame(other, delay))) {
                app.meet(isFixed ? Feature.DELAY_ENDS_IN_STEP : Feature.DELAY_ENDS_IN_FRAME);
                app.commands.apply(delay.command);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two delays may be equal in all their parts.
    private static boolean isSame(Delay one, Delay other) {
        return one == other;
    }
}
