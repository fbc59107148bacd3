package dev.heddle.state;

import static java.util.Objects.requireNonNull;

import dev.heddle.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The resource that holds what the next transition has to do. Only what {@link Saved} has is part of the world; the
 * transient fields last no longer than up to the end of that transition.
 */
final class Requests {
    /** A request, and also the command that makes it. Files hold this record by its name and those of its fields. */
    record Request(Enum<?> next, boolean reenters) implements Consumer<World> {
        @Override
        public void accept(World world) {
            Class<?> type = next.getDeclaringClass();
            Requests requests = world.findResource(Requests.class)
                    .filter(found ->
                            found.mayKnow(type) && world.findResource(type).isPresent())
                    .orElseThrow(() -> noPluginFor(type));
            // Inserted again, so that it counts as a change of the world, which a recording must notice.
            world.insertResource(requests);
            requests.add(this);
        }
    }

    /** The initial states, in the order of their plugins, which is also the order in which types change. */
    private final List<Enum<?>> initial = new ArrayList<>();

    private final Map<Class<?>, Request> pending = new HashMap<>();
    private boolean entered;

    /** The types whose value has changed in the running transition, and whose enter stage has not begun. */
    private final transient Set<Class<?>> underWay = new HashSet<>();

    private transient boolean isFreshFromSnapshot;

    /** After a restore, the present states of this program, whose types may be others than the saved ones. */
    private transient @Nullable List<Enum<?>> ofProgram;

    /** Files hold this record by its name and those of its fields. */
    record Saved(List<Enum<?>> initial, List<Request> pending, boolean entered) {}

    Saved save() {
        return new Saved(
                initial,
                pending.values().stream()
                        .sorted(Comparator.comparing(
                                request -> request.next.getDeclaringClass().getName()))
                        .toList(),
                entered);
    }

    static Requests load(Saved saved) {
        Requests requests = new Requests();
        requests.initial.addAll(List.copyOf(saved.initial));
        // A request for a discarded type has no state.
        saved.pending.stream().filter(request -> request.next != null).forEach(requests::add);
        requests.entered = saved.entered;
        requests.isFreshFromSnapshot = true;
        return requests;
    }

    /** Precedes {@link #keepAfterRestore} for each type. */
    static void afterRestore(World world) {
        Requests requests = world.findResource(Requests.class)
                .filter(found -> found.isFreshFromSnapshot)
                .orElse(null);
        if (requests == null) {
            // The snapshot had no states, so what is there belongs to the world that has just been replaced.
            requests = new Requests();
            world.insertResource(requests);
        }
        requests.isFreshFromSnapshot = false;
        requests.ofProgram = new ArrayList<>();
    }

    void keepAfterRestore(Enum<?> present) {
        requireNonNull(ofProgram).add(present);
    }

    static IllegalStateException noPluginFor(Class<?> type) {
        return new IllegalStateException(
                type.getSimpleName() + " is not a state of this app. Add the plugin States.startingIn(...) for it.");
    }

    private static boolean hasType(List<Enum<?>> states, Class<?> type) {
        return states.stream().anyMatch(state -> state.getDeclaringClass() == type);
    }

    /** Types register during startup, so until the first transition there may be more to come. */
    private boolean mayKnow(Class<?> type) {
        return ofProgram != null ? hasType(ofProgram, type) : !entered || hasType(initial, type);
    }

    /** Whether the enter stage of a type's present state has begun. */
    boolean hasEntered(Class<?> type) {
        boolean isNew = ofProgram != null && hasType(ofProgram, type) && !hasType(initial, type);
        return entered && !isNew && !underWay.contains(type);
    }

    void register(Enum<?> initialState) {
        initial.add(initialState);
    }

    private void add(Request request) {
        pending.put(request.next.getDeclaringClass(), request);
    }

    boolean isIdle() {
        return entered && pending.isEmpty() && ofProgram == null;
    }

    /** The initial states of the types that have never been entered. Each is under way until it is. */
    List<Enum<?>> takeInitial() {
        List<Enum<?>> program = ofProgram == null ? List.copyOf(initial) : ofProgram;
        ofProgram = null;
        initial.removeIf(state -> !hasType(program, state.getDeclaringClass()));
        int alreadyEntered = entered ? initial.size() : 0;
        initial.addAll(program.stream()
                .filter(state -> !hasType(initial, state.getDeclaringClass()))
                .toList());
        entered = true;
        List<Enum<?>> states = List.copyOf(initial.subList(alreadyEntered, initial.size()));
        states.forEach(this::setUnderWay);
        return states;
    }

    List<Request> takePending() {
        List<Request> requests = initial.stream()
                .flatMap(state -> Stream.ofNullable(pending.get(state.getDeclaringClass())))
                .toList();
        pending.clear();
        return requests;
    }

    void setUnderWay(Enum<?> state) {
        underWay.add(state.getDeclaringClass());
    }

    void setEntered(Enum<?> state) {
        underWay.remove(state.getDeclaringClass());
    }

    /** Also follows a transition that an exception has cut short. */
    void endTransition() {
        underWay.clear();
    }
}
