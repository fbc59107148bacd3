package dev.heddle.state;

import dev.heddle.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The resource that holds what the next transition has to do. */
final class Requests {
    record Request(Enum<?> next, boolean reenters) {}

    /** The initial states, in the order of their plugins, which is also the order in which types change. */
    private final List<Enum<?>> initial = new ArrayList<>();

    private final Map<Class<?>, Request> pending = new HashMap<>();
    private boolean entered;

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
        saved.pending.forEach(request -> requests.request(request.next, request.reenters));
        requests.entered = saved.entered;
        return requests;
    }

    static Requests of(World world, Enum<?> state) {
        Class<?> type = state.getDeclaringClass();
        return world.findResource(Requests.class)
                .filter(requests ->
                        requests.mayKnow(type) && world.findResource(type).isPresent())
                .orElseThrow(() -> noPluginFor(type));
    }

    static IllegalStateException noPluginFor(Class<?> type) {
        return new IllegalStateException(
                type.getSimpleName() + " is not a state of this app. Add the plugin States.startingIn(...) for it.");
    }

    /** Types register during startup, so until the first transition there may be more to come. */
    private boolean mayKnow(Class<?> type) {
        return !entered || initial.stream().anyMatch(state -> state.getDeclaringClass() == type);
    }

    void register(Enum<?> initialState) {
        initial.add(initialState);
    }

    void request(Enum<?> next, boolean reenters) {
        pending.put(next.getDeclaringClass(), new Request(next, reenters));
    }

    boolean isIdle() {
        return entered && pending.isEmpty();
    }

    /** The initial states the first time, and none afterwards. */
    List<Enum<?>> takeInitial() {
        List<Enum<?>> states = entered ? List.of() : initial;
        entered = true;
        return states;
    }

    List<Request> takePending() {
        List<Request> requests = initial.stream()
                .flatMap(state -> Stream.ofNullable(pending.get(state.getDeclaringClass())))
                .toList();
        pending.clear();
        return requests;
    }
}
