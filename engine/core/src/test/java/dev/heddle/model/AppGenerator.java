package dev.heddle.model;

import dev.heddle.Stage;
import dev.heddle.model.AppSpec.Action;
import dev.heddle.model.AppSpec.Body;
import dev.heddle.model.AppSpec.Cause;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.Loop;
import dev.heddle.model.AppSpec.ObserverSpec;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.SystemSpec;
import dev.heddle.model.AppSpec.Use;
import dev.heddle.model.Command.Verb;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes small random apps that keep to the rules, so that none may fail. */
final class AppGenerator {
    private static final List<Kind> KINDS = List.of(Kind.values());

    /** The commands that change entities come twice as often. */
    private static final List<Verb> VERBS = List.of(
            Verb.SPAWN,
            Verb.SPAWN,
            Verb.SPAWN_WITH_ID,
            Verb.DESPAWN,
            Verb.DESPAWN,
            Verb.INSERT,
            Verb.INSERT,
            Verb.REMOVE,
            Verb.REMOVE,
            Verb.TRIGGER,
            Verb.INSERT_RESOURCE,
            Verb.REMOVE_RESOURCE);

    private final Random random;

    AppGenerator(long seed) {
        random = new Random(seed);
    }

    AppSpec app() {
        return new AppSpec(population(), systems(), observers(), random.nextInt(3, 5));
    }

    /** Now and then one table is large enough for several blocks of change ticks, and for chunks of several rows. */
    private List<Command> population() {
        List<Command> spawns = new ArrayList<>(some(0, 16, index -> spawn(kinds(KINDS, 0, 5))));
        if (oneIn(50)) {
            List<Kind> kinds = kinds(KINDS, 2, 5);
            spawns.addAll(some(250, 600, index -> spawn(kinds)));
        }
        return spawns;
    }

    private Command spawn(List<Kind> kinds) {
        return new Command(Verb.SPAWN, null, kinds, random.nextInt(1000));
    }

    /** Constraints follow the order in which systems are made, so there is no cycle. They are registered in another. */
    private List<SystemSpec> systems() {
        List<SystemSpec> unordered = some(1, 6, index -> {
            Stage stage = AppSpec.STAGES.get(oneIn(5) ? 0 : 1);
            List<String> sets = oneIn(2) ? List.of(stage + " set " + random.nextInt(2)) : List.of();
            return new SystemSpec("system " + index, stage, sets, List.of(), List.of(), body());
        });
        List<SystemSpec> systems = new ArrayList<>();
        for (int index = 0; index < unordered.size(); index++) {
            SystemSpec system = unordered.get(index);
            List<String> before =
                    namesWithin(unordered.subList(index + 1, unordered.size()), unordered, system.stage());
            List<String> after = namesWithin(unordered.subList(0, index), unordered, system.stage());
            systems.add(new SystemSpec(system.name(), system.stage(), system.sets(), before, after, system.body()));
        }
        Collections.shuffle(systems, random);
        return systems;
    }

    /** A few names of systems and sets that lie wholly within a part of the systems. */
    private List<String> namesWithin(List<SystemSpec> part, List<SystemSpec> all, Stage stage) {
        List<String> names = new ArrayList<>();
        for (SystemSpec system : part) {
            if (system.stage().equals(stage) && oneIn(8)) {
                List<String> named = system.sets().isEmpty() || oneIn(3) ? List.of(system.name()) : system.sets();
                if (all.stream().filter(other -> other.answersTo(named)).allMatch(part::contains)) {
                    names.addAll(named);
                }
            }
        }
        return names;
    }

    /** All observers of removals watch one kind, because no order is promised among the components of a despawn. */
    private List<ObserverSpec> observers() {
        Kind removed = pick(KINDS);
        return some(0, 4, index -> {
            Cause cause = pick(List.of(Cause.values()));
            return new ObserverSpec("observer " + index, cause, cause == Cause.REMOVED ? removed : pick(KINDS), body());
        });
    }

    private Body body() {
        List<Use> resources = kinds(KINDS, 0, 2).stream()
                .map(kind -> new Use(kind, oneIn(3), true))
                .toList();
        return new Body(
                oneIn(3) ? some(1, 2, index -> condition()) : List.of(),
                resources,
                some(0, 2, index -> loop()),
                some(0, 3, index -> action(false, 2)),
                oneIn(4) ? random.nextInt(500) : 0);
    }

    private ConditionSpec condition() {
        return new ConditionSpec(oneIn(2) ? pick(KINDS) : null, oneIn(2) ? query(KINDS, false) : null);
    }

    private Loop loop() {
        Style style = pick(List.of(Style.values()));
        boolean parallel = style.isParallel();
        QuerySpec query = query(KINDS, true);
        QuerySpec lookup = oneIn(3) ? query(parallel ? except(KINDS, query.written()) : KINDS, !parallel) : null;
        return new Loop(style, query, lookup, some(0, 2, index -> action(parallel, 6)));
    }

    private Action action(boolean inParallel, int rarest) {
        Verb verb = pick(inParallel ? except(VERBS, List.of(Verb.SPAWN_WITH_ID)) : VERBS);
        int oneIn = random.nextInt(1, rarest + 1) * (verb == Verb.DESPAWN ? 2 : 1);
        return new Action(verb, kinds(KINDS, verb == Verb.SPAWN ? 0 : 1, 3), oneIn, oneIn(3));
    }

    /** A query whose terms do not contradict each other, and which has access only to some kinds. */
    private QuerySpec query(List<Kind> accessible, boolean mayWrite) {
        List<Kind> without = oneIn(3) ? kinds(KINDS, 1, 2) : List.of();
        List<Kind> allowed = except(KINDS, without);
        List<Kind> usable = except(accessible, without);
        List<Use> uses = kinds(usable, 0, 3).stream()
                .map(kind -> new Use(kind, mayWrite && oneIn(2), oneIn(3)))
                .toList();
        return new QuerySpec(
                uses,
                oneIn(4) ? kinds(allowed, 1, 2) : List.of(),
                without,
                oneIn(4) ? alternatives(KINDS, without) : List.of(),
                oneIn(8) ? kinds(usable, 1, 1) : List.of(),
                oneIn(4) ? alternatives(accessible, without) : List.of());
    }

    private List<Kind> alternatives(List<Kind> from, List<Kind> without) {
        List<Kind> kinds = kinds(from, 1, 3);
        return without.containsAll(kinds) ? List.of() : kinds;
    }

    private List<Kind> kinds(List<Kind> from, int least, int most) {
        List<Kind> shuffled = new ArrayList<>(from);
        Collections.shuffle(shuffled, random);
        return List.copyOf(shuffled.subList(0, Math.min(from.size(), random.nextInt(least, most + 1))));
    }

    private static <T> List<T> except(List<T> all, List<T> unwanted) {
        return all.stream().filter(each -> !unwanted.contains(each)).toList();
    }

    private <T> List<T> some(int least, int most, IntFunction<T> maker) {
        return IntStream.range(0, random.nextInt(least, most + 1))
                .mapToObj(maker)
                .toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }
}
