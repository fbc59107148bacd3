package dev.heddle.internal.frame;

import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.internal.system.Registration;
import dev.heddle.time.TimeSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Everything that a builder has been told. */
public final class Blueprint {
    /** A stage of the user's, and its place. */
    public record Insertion(Stage anchor, Stage stage, boolean after) {}

    private static final int DEFAULT_INBOX_CAPACITY = 16_384;
    private static final int DEFAULT_CASCADE_LIMIT = 1_000;

    public final List<Registration> registrations = new ArrayList<>();
    public final List<Insertion> insertions = new ArrayList<>();
    public final Map<Class<?>, Object> resources = new LinkedHashMap<>();
    public OptionalInt threads = OptionalInt.empty();
    public @Nullable ForkJoinPool pool;
    public boolean alwaysParallel;
    public int inboxCapacity = DEFAULT_INBOX_CAPACITY;
    public int cascadeLimit = DEFAULT_CASCADE_LIMIT;
    public long seed;
    public TimeSettings timeSettings = TimeSettings.DEFAULT;
    public LongSupplier clock = System::nanoTime;
    public @Nullable Consumer<SystemFailure> onFailure;
}
