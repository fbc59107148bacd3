package dev.heddle.internal.persist;

import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.image.DiscardedMessages;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.EntityReplacer;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Copies all of one app into an image, and back. A restore builds everything beside the live state first, so one that
 * fails has changed nothing. It holds no state of its own.
 */
public final class AppImages {
    private final Engine engine;
    private final WorldState state;
    private final Storage storage;
    private final SavedParts parts;

    public AppImages(Engine engine) {
        this.engine = engine;
        state = WorldState.of(engine.world());
        storage = state.app.storage();
        parts = new SavedParts(state.savedParts());
    }

    /** Fixes the rules of an app that has just been built, with all the types that its setup has named. */
    public void sealRules() {
        List<Class<?>> named = new ArrayList<>(typesInUse());
        state.channels.all().forEach(channel -> named.add(channel.type));
        named.addAll(state.observers.eventTypes());
        engine.systems().forEach(system -> system.locals.forEach(local -> named.add(local.type)));
        RemovedPlugins.addRules(state.rules);
        state.rules.seal(named, parts::types);
    }

    private Collection<Class<?>> typesInUse() {
        List<Class<?>> types = new ArrayList<>(storage.types.keys());
        for (ResourceSlot slot : storage.resources.slots()) {
            Object value = slot.value();
            types.addAll(value == null ? List.of(slot.key) : List.of(slot.key, Keys.of(value)));
        }
        return types;
    }

    /** Makes objects of the types that the app declares, and of those that were just frozen in this process. */
    public Thawer newThawer(Map<String, Class<?>> trusted) {
        return new Thawer(state.rules, trusted, this::typesInUse);
    }

    public CapturedImage take() {
        return engine.betweenFrames.locked("Taking a snapshot", this::takeLocked);
    }

    /** For a caller who holds the lock, such as a recording that is told that a frame has ended. */
    public CapturedImage takeLocked() {
        state.failures.requireNone("is in the middle of a frame, of which no snapshot can be taken");
        return state.withoutAccess(this::capture);
    }

    private CapturedImage capture() {
        Freezer freezer = new Freezer(state.rules);
        try {
            Image image = new Image(
                    state.seed(),
                    storage.now.value,
                    state.applier.skippedCommands(),
                    engine.hasStarted(),
                    engine.clocks.save(),
                    storage.ids.save(),
                    new TableSaver(freezer).save(storage),
                    parts.addTo(SavedResources.save(storage.resources, freezer), freezer),
                    state.channels.all().stream()
                            .map(channel -> SavedChannels.save(channel, freezer))
                            .toList(),
                    engine.systems().stream()
                            .map(system -> SavedSystems.save(system, freezer))
                            .toList());
            return new CapturedImage(
                    image,
                    Map.copyOf(freezer.usedTypes()),
                    freezer.undeclaredTypes(),
                    storage.copyOfLocations(),
                    false);
        } catch (ValueException refused) {
            throw new IllegalStateException("The app cannot be saved: " + refused.explain(), refused.getCause());
        }
    }

    /** Returns what was not loaded as it was saved. */
    public List<String> restore(CapturedImage captured) {
        return restore(captured, captured.image().seed(), Set.of());
    }

    /** Like {@link #restore}, with the app's own seed and some of its resources. */
    public List<String> branch(CapturedImage captured, Set<Class<?>> kept) {
        return restore(captured, state.app.seed(), kept);
    }

    private List<String> restore(CapturedImage captured, long seed, Set<Class<?>> kept) {
        return engine.betweenFrames.locked("Restoring a snapshot", () -> {
            engine.betweenFrames.requireOpen("restored into it");
            engine.beginRestore();
            return state.withoutAccess(() -> load(captured, seed, kept));
        });
    }

    private List<String> load(CapturedImage captured, long seed, Set<Class<?>> kept) {
        Image image = DiscardedMessages.dropFrom(
                RemovedPlugins.dropResources(captured.image(), engine.builderResources), state.rules);
        Thawer thawer = newThawer(captured.types());
        List<Runnable> loads;
        try {
            loads = List.of(
                    new TableLoader(storage, image, thawer, captured.isFromFile()).prepare(captured.locations()),
                    SavedResources.prepare(
                            storage.resources, parts.removeFrom(image), thawer, engine.builderResources, kept),
                    parts.prepare(image, thawer),
                    SavedChannels.prepare(state.channels.all(), image.channels(), thawer),
                    SavedSystems.prepare(engine.systems(), image, thawer, seed));
        } catch (ValueException refused) {
            throw new IllegalArgumentException(
                    "The snapshot does not fit the app, which is unchanged: " + refused.explain(), refused.getCause());
        }
        state.applier.reset();
        state.failures.forget();
        loads.forEach(Runnable::run);
        state.reseed(seed);
        storage.now.value = image.tick();
        state.applier.setSkippedCommands(image.skippedCommands());
        engine.clocks.load(image.clocks());
        state.failures.nowIn(null, engine.clocks.frame());
        engine.endRestore(image.started(), new EntityReplacer(state.rules, new UndoneIds(image, captured.locations())));
        return thawer.differences();
    }
}
