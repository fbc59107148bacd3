package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Condition;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Spawner;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.internal.query.ResourceHandle;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** The one implementation of {@link SystemSetup}: it hands out handles and notes what they imply. */
final class Setup implements SystemSetup {
    final Scope scope;
    final Access access = new Access();
    final Set<String> after = new LinkedHashSet<>();
    final Set<String> before = new LinkedHashSet<>();
    final Set<String> sets = new LinkedHashSet<>();
    private final List<BooleanSupplier> conditions = new ArrayList<>();
    private final WorldState state;
    private final Storage storage;
    private boolean onDriverThread;

    Setup(WorldState state, String kind, String name) {
        this.state = state;
        storage = state.workspace.storage();
        scope = new Scope(state.workspace, name, kind + " '" + name + "'");
    }

    /** Runs the user's setup function, after which nothing more can be declared. */
    <B> B complete(Function<SystemSetup, B> function) {
        try {
            return requireNonNull(
                    function.apply(this), () -> scope.subject() + " has a setup function that returned no body.");
        } finally {
            scope.endDeclaring();
        }
    }

    String name() {
        return scope.origin().name;
    }

    boolean needsDriver() {
        return onDriverThread || scope.isDirect();
    }

    /** Tests the conditions in order. The scope must be running. */
    boolean conditionsHold() {
        for (int index = 0; index < conditions.size(); index++) {
            if (!conditions.get(index).getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return scope.subject();
    }

    @Override
    public Query query() {
        TableQuery query = scope.newQuery();
        access.add(query.terms());
        return query;
    }

    @Override
    public Commands commands() {
        scope.requireDeclaring();
        return scope.commands();
    }

    @Override
    public Spawner spawner() {
        scope.requireDeclaring();
        access.add(storage.ids, true);
        return components -> scope.commands().spawn(storage.ids, components);
    }

    @Override
    public <T> ReadResource<T> readResource(Class<T> type) {
        return resource(type, false);
    }

    @Override
    public <T> WriteResource<T> writeResource(Class<T> type) {
        return resource(type, true);
    }

    private <T> ResourceHandle<T> resource(Class<T> type, boolean writes) {
        scope.requireDeclaring();
        ResourceSlot slot = storage.resources.slot(type);
        access.add(slot, writes);
        return new ResourceHandle<>(scope, slot, type, writes);
    }

    @Override
    public World world() {
        scope.requireDeclaring();
        scope.makeDirect();
        access.makeExclusive();
        return state.world;
    }

    @Override
    public SystemSetup after(String... names) {
        return addNames(after, names);
    }

    @Override
    public SystemSetup before(String... names) {
        return addNames(before, names);
    }

    @Override
    public SystemSetup inSet(String name) {
        return addNames(sets, name);
    }

    private SystemSetup addNames(Set<String> target, String... names) {
        scope.requireDeclaring();
        for (String name : names) {
            target.add(Names.require(name));
        }
        return this;
    }

    @Override
    public SystemSetup runIf(Condition condition) {
        scope.requireDeclaring();
        BooleanSupplier test =
                requireNonNull(condition, "The condition is null.").setUp(this);
        conditions.add(requireNonNull(test, () -> scope.subject() + " has a condition that returned no test."));
        return this;
    }

    @Override
    public SystemSetup onDriverThread() {
        scope.requireDeclaring();
        onDriverThread = true;
        return this;
    }
}
