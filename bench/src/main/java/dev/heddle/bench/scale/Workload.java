package dev.heddle.bench.scale;

import dev.heddle.app.App;
import dev.heddle.bench.ecosystem.Ecosystem;
import java.util.function.Function;

/** What {@code scale} measures. A frame of each takes some milliseconds on one thread. */
public enum Workload {
    INDEPENDENT_SYSTEMS("independent systems", Arithmetic::inSystems),
    LARGE_LOOP("one large loop", Arithmetic::inOneLoop),
    COMMANDS("command-heavy", Churn.BOTH::start),
    ECOSYSTEM("ecosystem", Workload::ecosystem);

    private static final int ANIMALS = 20_000;

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // They capture nothing that changes.
    private final Function<App.Builder, Load> start;

    Workload(String title, Function<App.Builder, Load> start) {
        this.title = title;
        this.start = start;
    }

    public Load start(int threads) {
        return start.apply(App.builder().threads(threads));
    }

    private static Load ecosystem(App.Builder builder) {
        Ecosystem ecosystem = Ecosystem.start(builder, ANIMALS, 1);
        return new Load(ecosystem::advance, ecosystem::checksum, ecosystem.profiler(), ecosystem::close);
    }
}
