package dev.heddle.internal.persist;

import dev.heddle.internal.message.ChannelReader;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.SystemImage;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.system.LocalState;
import dev.heddle.internal.system.SystemState;
import dev.heddle.internal.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Copies what systems and observers remember into an image, and back. They are matched by name, their readers and local
 * state by name and then by order, and their conditions by order alone.
 */
record SavedSystems(Thawer thawer, List<Runnable> loads) {
    private static final SystemImage.Ticks NEVER = new SystemImage.Ticks(0, 0);

    static SystemImage save(SystemState system, Freezer freezer) {
        return new SystemImage(
                system.context.name(),
                system.context.random.turns(),
                system.done,
                system.lastRuns.stream()
                        .map(run -> new SystemImage.Ticks(run.began(), run.ended()))
                        .toList(),
                system.readers.stream()
                        .map(reader -> new SystemImage.Reader(
                                SavedChannels.keyOf(reader.channel), reader.place(), reader.missedSoFar()))
                        .toList(),
                system.locals.stream().map(local -> save(local, freezer)).toList());
    }

    private static SystemImage.Value save(LocalState<?> local, Freezer freezer) {
        String place = local.toString();
        return new SystemImage.Value(
                local.name, ValueException.within(place, () -> freezer.freeze(local.value(), place)));
    }

    /** Returns what puts them back as they were saved, which must follow the channels' restore. */
    static Runnable prepare(List<SystemState> systems, Image image, Thawer thawer, long seed) {
        SavedSystems loader = new SavedSystems(thawer, new ArrayList<>());
        Map<String, SystemImage> unclaimed = new LinkedHashMap<>();
        image.systems().forEach(saved -> unclaimed.put(saved.name(), saved));
        for (SystemState system : systems) {
            String name = system.context.name();
            SystemImage saved = unclaimed.remove(name);
            if (saved == null && !Names.isHeddlesOwn(name)) {
                thawer.report("The system or observer '" + name + "' is new, and starts as if it had never run.");
            }
            loader.prepare(
                    system,
                    saved != null ? saved : new SystemImage(name, 0, false, List.of(), List.of(), List.of()),
                    seed);
        }
        unclaimed.keySet().stream()
                .filter(name -> !Names.isHeddlesOwn(name))
                .forEach(name -> thawer.report(
                        "The app no longer has the system or observer '" + name + "', whose saved state was dropped."));
        return () -> loader.loads.forEach(Runnable::run);
    }

    private void prepare(SystemState system, SystemImage saved, long seed) {
        List<SystemImage.Reader> places = new ArrayList<>(saved.readers());
        for (ChannelReader<?> reader : system.readers) {
            SystemImage.Reader own =
                    takeFirst(places, place -> SavedChannels.names(place.channel(), reader.channel, thawer));
            loads.add(() ->
                    reader.restore(own == null ? reader.channel.oldest() : own.next(), own == null ? 0 : own.missed()));
        }
        List<SystemImage.Value> values = new ArrayList<>(saved.locals());
        system.locals.forEach(local ->
                prepare(local, takeFirst(values, value -> value.name().equals(local.name))));
        values.forEach(value -> thawer.report(system.context.subject() + " no longer has the saved local state '"
                + value.name() + "', which was dropped."));
        loads.add(() -> {
            system.context.reset();
            system.context.random.restore(seed, saved.turns());
            system.done = saved.done();
            for (int index = 0; index < system.lastRuns.size(); index++) {
                SystemImage.Ticks ticks =
                        index < saved.lastRuns().size() ? saved.lastRuns().get(index) : NEVER;
                system.lastRuns.get(index).restore(ticks.first(), ticks.last());
            }
        });
    }

    /** It gets its initial value if nothing was saved. A transient value stays. */
    private void prepare(LocalState<?> local, SystemImage.@Nullable Value saved) {
        try {
            Object loaded = saved != null ? thawer.thaw(saved.frozen(), local.type) : local.newInitialValue();
            if (loaded != null) {
                loads.add(() -> local.restore(loaded));
            }
        } catch (ValueException refused) {
            throw refused.in(local.toString());
        }
    }

    private static <T> @Nullable T takeFirst(List<T> list, Predicate<T> wanted) {
        T first = list.stream().filter(wanted).findFirst().orElse(null);
        list.remove(first);
        return first;
    }
}
