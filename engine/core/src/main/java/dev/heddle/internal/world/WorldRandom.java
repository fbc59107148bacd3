package dev.heddle.internal.world;

import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.StableRandom;
import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.schema.hash.Hashes;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** How many numbers have been drawn from each of the world's own generators. It changes under exclusive access. */
public final class WorldRandom implements SavedPart<WorldRandom.Saved> {
    /** Files hold this record by its name and that of its field. */
    public record Saved(Map<String, Long> draws) {}

    private Map<String, Long> draws = new TreeMap<>();

    RandomGenerator generator(WorldState state, String name) {
        long nameHash = Hashes.then(1, name);
        return (StableRandom) () -> {
            RunContext context = state.access.enterToChange();
            try {
                return Hashes.then(Hashes.then(state.seed(), nameHash), draws.merge(name, 1L, Long::sum));
            } finally {
                state.access.exit(context);
            }
        };
    }

    @Override
    public Class<Saved> savedAs() {
        return Saved.class;
    }

    @Override
    public @Nullable Saved save() {
        return draws.isEmpty() ? null : new Saved(draws);
    }

    @Override
    public Runnable prepare(@Nullable Saved saved, Consumer<String> differences) {
        Map<String, Long> restored = new TreeMap<>(saved == null ? Map.of() : saved.draws);
        return () -> draws = restored;
    }
}
