package dev.heddle.model;

import dev.heddle.model.AppSpec.Action;
import dev.heddle.model.AppSpec.Body;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.Effect;
import dev.heddle.model.AppSpec.Loop;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.ReaderSpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.Topic;
import dev.heddle.model.AppSpec.Use;
import dev.heddle.model.Command.Verb;
import java.util.List;

/** Makes what random systems and observers do. */
final class BodyGenerator {
    private static final List<Kind> KINDS = Kind.IN_TERMS;
    private static final List<Style> STYLES = List.of(Style.values());

    /** What the actions of a body may use. */
    private record Powers(boolean world, boolean spawner, boolean throwing) {}

    private final Dice dice;
    private final CommandGenerator commands;
    private final boolean mayFail;

    BodyGenerator(Dice dice, CommandGenerator commands, boolean mayFail) {
        this.dice = dice;
        this.commands = commands;
        this.mayFail = mayFail;
    }

    Body body(boolean exclusive) {
        // Only a loop that goes row by row may change the world directly, so exclusive systems get more of those.
        List<Style> styles = dice.some(
                exclusive ? 1 : 0,
                2,
                index -> dice.pick(
                        exclusive && !dice.oneIn(3)
                                ? List.of(Style.FOR_EACH, Style.ITERATOR, Style.SHUFFLED)
                                : STYLES));
        // The manual leaves open in which order the ids of dropped spawns are freed. The model frees them in the order
        // of recording, as the engine does unless a parallel loop or a direct change has come between them.
        boolean spawner = !mayFail || (!exclusive && styles.stream().noneMatch(Style::isParallel));
        Powers powers = new Powers(exclusive, spawner, mayFail);
        return new Body(
                exclusive,
                dice.oneIn(3) ? dice.some(1, 2, index -> condition()) : List.of(),
                dice.someOf(Kind.PLAIN, 0, 2).stream()
                        .map(kind -> new Use(kind, dice.oneIn(3), true))
                        .toList(),
                dice.oneIn(2) ? dice.some(1, 2, index -> reader(powers)) : List.of(),
                styles.stream().map(style -> loop(style, powers)).toList(),
                dice.some(0, 3, index -> action(powers, 2)),
                dice.oneIn(4) ? dice.between(0, 500) : 0);
    }

    private ConditionSpec condition() {
        return new ConditionSpec(
                dice.oneIn(3) ? dice.pick(StateTypes.ALL) : null,
                dice.oneIn(2) ? dice.pick(Kind.PLAIN) : null,
                dice.oneIn(2) ? query(KINDS, KINDS, false) : null,
                mayFail && dice.oneIn(4));
    }

    private ReaderSpec reader(Powers powers) {
        Topic topic = dice.oneIn(2)
                ? new Topic(dice.pick(Kind.MESSAGES), false)
                : new Topic(dice.oneIn(6) ? Kind.PARENT : dice.pick(Kind.PLAIN), true);
        return new ReaderSpec(topic, dice.some(0, 2, index -> action(powers, 3)));
    }

    private Loop loop(Style style, Powers ofBody) {
        boolean rowByRow = style.isRowByRow();
        // A batch has columns only, and one kind stands for all that have them.
        QuerySpec query = query(KINDS, style.isBatch() ? List.of(Kind.FLAT) : KINDS, style != Style.INDEXED);
        List<Kind> accessible = rowByRow ? KINDS : Dice.except(KINDS, query.written());
        QuerySpec lookup = dice.oneIn(3) ? query(accessible, KINDS, rowByRow) : null;
        // What a sequential batch loop has marked as changed when it throws depends on bounds that the manual leaves
        // open.
        Powers powers = new Powers(
                ofBody.world && rowByRow, ofBody.spawner && !style.isParallel(), mayFail && style != Style.BATCH);
        return new Loop(
                style,
                query,
                lookup,
                dice.some(powers.world ? 2 : 0, 3, index -> action(powers, powers.world ? 3 : 6)).stream()
                        .filter(action -> style != Style.INDEXED || action.effect() != Effect.WRITE_MESSAGE)
                        .toList());
    }

    private Action action(Powers powers, int rarest) {
        int oneIn = dice.between(1, rarest);
        if (powers.throwing && dice.oneIn(6)) {
            return new Action(Effect.THROW, null, List.of(), oneIn + 2, false);
        }
        if (dice.oneIn(5)) {
            return new Action(Effect.WRITE_MESSAGE, null, dice.someOf(Kind.MESSAGES, 1, 1), oneIn, false);
        }
        boolean direct = powers.world && !dice.oneIn(3);
        Verb verb = commands.verb(powers.spawner && !direct);
        return new Action(
                direct ? Effect.APPLY_DIRECTLY : Effect.RECORD,
                verb,
                commands.kindsFor(verb),
                verb == Verb.DESPAWN && !direct ? oneIn * 2 : oneIn,
                dice.oneIn(direct ? 2 : 3));
    }

    /** A query whose terms do not contradict each other. It has access only to some kinds, and handles on fewer. */
    private QuerySpec query(List<Kind> accessible, List<Kind> withHandles, boolean mayWrite) {
        // Most queries leave out the plugins' components, which few entities have.
        List<Kind> kinds = dice.oneIn(3) ? KINDS : Kind.PLAIN;
        List<Kind> without = dice.oneIn(3) ? dice.someOf(kinds, 1, 2) : List.of();
        List<Kind> allowed = Dice.except(kinds, without);
        List<Kind> usable = allowed.stream().filter(accessible::contains).toList();
        List<Use> uses = dice
                .someOf(usable.stream().filter(withHandles::contains).toList(), 0, 3)
                .stream()
                .map(kind -> new Use(kind, mayWrite && Kind.PLAIN.contains(kind) && dice.oneIn(2), dice.oneIn(3)))
                .toList();
        return new QuerySpec(
                uses,
                dice.oneIn(4) ? dice.someOf(allowed, 1, 2) : List.of(),
                without,
                dice.oneIn(4) ? alternatives(kinds, without) : List.of(),
                dice.oneIn(8) ? dice.someOf(usable, 1, 1) : List.of(),
                dice.oneIn(4) ? alternatives(accessible, without) : List.of(),
                dice.oneIn(4));
    }

    private List<Kind> alternatives(List<Kind> from, List<Kind> without) {
        List<Kind> kinds = dice.someOf(from, 1, 3);
        return without.containsAll(kinds) ? List.of() : kinds;
    }
}
