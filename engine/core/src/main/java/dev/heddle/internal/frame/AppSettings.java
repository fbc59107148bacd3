package dev.heddle.internal.frame;

import dev.heddle.EventDecoder;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.relation.RelationField;
import dev.heddle.internal.run.FailureMode;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.system.Registration;
import dev.heddle.internal.system.StageOrder.Insertion;
import dev.heddle.internal.task.TaskType;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.agrona.concurrent.SystemNanoClock;
import org.jspecify.annotations.Nullable;

/** Everything that a builder has been told. */
public final class AppSettings {
    /** That one component type brings another along. */
    public record Required(Class<?> owner, Class<?> type, Supplier<?> defaultValue) {}

    public final List<Registration> registrations = new ArrayList<>();
    public final Set<String> sets = new LinkedHashSet<>();
    public final List<Insertion> insertions = new ArrayList<>();
    public final Map<Class<?>, Object> resources = new LinkedHashMap<>();
    public final Set<Stage> onDemand = new LinkedHashSet<>();
    public Predicate<Stage> isOnDemand = onDemand::contains;
    public final List<Consumer<World>> afterRestore = new ArrayList<>();
    public final List<Required> requirements = new ArrayList<>();
    public final Set<Class<?>> sparse = new LinkedHashSet<>();
    public final Set<Class<?>> indexed = new LinkedHashSet<>();
    public final List<RelationField> relations = new ArrayList<>();
    public final Map<Class<?>, TaskType> tasks = new HashMap<>();
    public final List<Map.Entry<String, EventDecoder>> namedEvents = new ArrayList<>();
    public final Set<Class<?>> unwritable = new HashSet<>(Set.of(Time.class));
    public final List<BiConsumer<Stage, World>> afterEachStage = new ArrayList<>();
    public final AppSnapshotRules rules = new AppSnapshotRules();
    public OptionalLong shuffleSeed = OptionalLong.empty();
    public boolean auditsReads;
    public int messageBacklog = 65_536;
    public OptionalInt threads = OptionalInt.empty();
    public @Nullable ForkJoinPool pool;
    public boolean alwaysParallel;
    public int inboxCapacity = 16_384;
    public int cascadeLimit = 1_000;
    public long seed;
    public TimeSettings timeSettings = TimeSettings.DEFAULT;
    public LongSupplier clock = SystemNanoClock.INSTANCE::nanoTime;
    public @Nullable Consumer<SystemFailure> onFailure;
    public boolean isolatesFailures;
    public boolean hasOwnCatchUpCap;

    /** Apart from the app's clock, which may stand still or be slow. Only tests replace it. */
    public LongSupplier profilerClock = System::nanoTime;

    public void addResource(Class<?> type, Object resource) {
        if (type == Time.class || type == TimeSettings.class) {
            throw new IllegalArgumentException("Every app has its own " + type.getSimpleName()
                    + ". Use the builder's fixedStep, catchUpCap and clock, or the app's setSpeed and setPaused.");
        }
        resources.put(type, resource);
    }

    FailureMode failureMode() {
        if (isolatesFailures && onFailure == null) {
            throw new IllegalStateException(
                    "The builder's isolateFailures would hide what it skips. Give onFailure a handler too.");
        }
        return onFailure == null
                ? FailureMode.STOP_APP
                : isolatesFailures ? FailureMode.SKIP_ITEM : FailureMode.FAIL_RUN;
    }
}
