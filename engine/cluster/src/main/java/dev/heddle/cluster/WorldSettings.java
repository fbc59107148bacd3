package dev.heddle.cluster;

import dev.heddle.SnapshotRules;
import dev.heddle.World;
import dev.heddle.app.Plugin;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What all worlds of a node have in common. It is immutable, and {@link Node.Builder} describes its parts. */
record WorldSettings(
        Function<String, ? extends @Nullable Plugin> plugins,
        Consumer<SnapshotRules> rules,
        Codecs codecs,
        Map<Class<?>, BiFunction<World, Object, ?>> questions,
        Release release,
        Duration tick,
        Duration checkpointEvery,
        Duration commitEvery,
        Predicate<World> isIdle,
        Duration sleepAfter) {}
