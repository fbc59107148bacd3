package dev.heddle.internal.frame;

import dev.heddle.internal.snapshot.frozen.Freezer;
import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.snapshot.frozen.Unfit;
import dev.heddle.internal.snapshot.image.DiscardedMessages;
import dev.heddle.internal.snapshot.image.Image;
import dev.heddle.internal.snapshot.image.SystemImage;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.SavedResources;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.TableLoader;
import dev.heddle.internal.storage.TableSaver;
import dev.heddle.internal.system.Memory;
import dev.heddle.internal.system.Registration;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Copies all of one app into an image, and back, for the holder of the claim. A restore builds everything beside the
 * live state first, so one that fails has changed nothing.
 */
final class AppImages {
    private final WorldState state;
    private final Storage storage;
    private final Clocks clocks;
    private final List<Memory> memories;
    private final Set<Class<?>> builderResources;
    private long seed;

    AppImages(WorldState state, Clocks clocks, List<Memory> memories, Blueprint blueprint) {
        this.state = state;
        this.clocks = clocks;
        this.memories = memories;
        storage = state.workspace.storage();
        seed = blueprint.seed;
        builderResources = Set.copyOf(blueprint.resources.keySet());
        Stream<Class<?>> observed = blueprint.registrations.stream()
                .flatMap(registration -> registration instanceof Registration.OfObserver observer
                        ? Stream.of(observer.type())
                        : Stream.empty());
        RemovedPlugins.addRules(state.rules);
        state.rules.seal(Stream.of(
                        typesInUse().stream(),
                        state.channels.types().stream(),
                        observed,
                        memories.stream().flatMap(Memory::localTypes))
                .flatMap(types -> types)
                .toList());
    }

    private Collection<Class<?>> typesInUse() {
        List<Class<?>> types = new ArrayList<>(storage.types.keys());
        for (ResourceSlot slot : storage.resources.slots()) {
            Object value = slot.value();
            types.addAll(value == null ? List.of(slot.key) : List.of(slot.key, Keys.of(value)));
        }
        return types;
    }

    Thawer newThawer(Map<String, Class<?>> trusted) {
        return new Thawer(state.rules, trusted, this::typesInUse);
    }

    Taken take(boolean started) {
        Freezer freezer = new Freezer(state.rules);
        try {
            Image image = new Image(
                    seed,
                    storage.now.value,
                    state.applier.skippedCommands(),
                    started,
                    clocks.save(),
                    TableSaver.saveIds(storage),
                    TableSaver.save(storage, freezer),
                    SavedResources.save(storage.resources, freezer),
                    state.channels.save(freezer),
                    memories.stream().map(memory -> memory.save(freezer)).toList());
            List<String> undeclared = freezer.usedTypes().keySet().stream()
                    .filter(name -> !state.rules.declared().containsKey(name))
                    .toList();
            return new Taken(image, Map.copyOf(freezer.usedTypes()), undeclared, storage.copyOfLocations(), false);
        } catch (Unfit unfit) {
            throw new IllegalStateException("The app cannot be saved: " + unfit.explain(), unfit.getCause());
        }
    }

    /** Returns what was not loaded as it was saved. */
    List<String> restore(Taken taken) {
        Image image =
                DiscardedMessages.dropFrom(RemovedPlugins.dropResources(taken.image(), builderResources), state.rules);
        Thawer thawer = newThawer(taken.types());
        List<Runnable> loads = new ArrayList<>();
        try {
            loads.add(TableLoader.prepare(storage, image, thawer, taken.isFromFile(), taken.locations()));
            loads.add(SavedResources.prepare(storage.resources, image, thawer, builderResources));
            loads.add(state.channels.prepare(image.channels(), thawer));
            prepareSystems(image, thawer, loads);
        } catch (Unfit unfit) {
            throw new IllegalArgumentException(
                    "The snapshot does not fit the app, which is unchanged: " + unfit.explain(), unfit.getCause());
        }
        state.applier.reset();
        state.failures.forget();
        loads.forEach(Runnable::run);
        seed = image.seed();
        state.reseed(seed);
        storage.now.value = image.tick();
        state.applier.setSkippedCommands(image.skippedCommands());
        clocks.load(image.clocks());
        state.failures.nowIn(null, clocks.frame());
        return thawer.differences();
    }

    private void prepareSystems(Image image, Thawer thawer, List<Runnable> loads) {
        Map<String, SystemImage> unclaimed = new LinkedHashMap<>();
        image.systems().forEach(saved -> unclaimed.put(saved.name(), saved));
        for (Memory memory : memories) {
            SystemImage saved = unclaimed.remove(memory.name());
            if (saved == null && !Names.isHeddlesOwn(memory.name())) {
                thawer.report(
                        "The system or observer '" + memory.name() + "' is new, and starts as if it had never run.");
            }
            loads.add(memory.prepare(saved, image.seed(), thawer));
        }
        unclaimed.keySet().stream()
                .filter(name -> !Names.isHeddlesOwn(name))
                .forEach(name -> thawer.report(
                        "The app no longer has the system or observer '" + name + "', whose saved state was dropped."));
    }
}
