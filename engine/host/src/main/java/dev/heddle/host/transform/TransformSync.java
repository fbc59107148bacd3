package dev.heddle.host.transform;

import static java.util.Objects.requireNonNull;

import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.BindingPlugin;
import dev.heddle.host.internal.binding.Furnishing;
import dev.heddle.host.internal.binding.StepOrder;
import dev.heddle.host.internal.binding.Unbound;
import dev.heddle.time.Time;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The plugin that keeps the {@link Transform} of each entity with a {@link NodeRef} in step with its node.
 *
 * <p>Each axis is merged by itself, and where both sides have moved one the entity wins. Reads come in
 * {@link Stage#FIXED_FIRST}, or just before {@link Stage#UPDATE} in a frame with no step. Writes come in
 * {@link Stage#FIXED_LAST}. A pause stops both.
 *
 * <p>It is an immutable description, which any thread may use: each setting returns a copy. An app takes one, and a
 * second fails {@code build()}.
 *
 * @param <N> the type of the nodes
 */
public final class TransformSync<N> implements Plugin {
    /** The name of the system that reads in a step, for ordering others against it. It is there in every mode. */
    public static final String READ = "heddle.host.transform.read";

    /** The name of the system that writes, for ordering others against it. It is there in every mode. */
    public static final String WRITE = "heddle.host.transform.write";

    private static final Stage WITHOUT_STEP = Stage.named("heddle.host.transform.read without step");

    private final TransformHost<N> host;
    private final SyncMode mode;

    private TransformSync(TransformHost<N> host, SyncMode mode) {
        this.host = requireNonNull(host, "The host is null.");
        this.mode = requireNonNull(mode, "The mode is null.");
    }

    /** One-way sync with this host's nodes. */
    public static <N> TransformSync<N> of(TransformHost<N> host) {
        return new TransformSync<>(host, SyncMode.ONE_WAY);
    }

    /** A copy with another mode. */
    public TransformSync<N> withMode(SyncMode newMode) {
        return new TransformSync<>(host, newMode);
    }

    @Override
    public void addTo(App.Builder app) {
        Positions<N> positions = new Positions<>(host);
        app.addPlugin(new BindingPlugin(host))
                .addResource(new Positions.Restored(Map.of(), Map.of()))
                .snapshotRules(
                        rules -> rules.declare(Transform.class, Teleport.class, IgnoresHostMoves.class, Shadow.class))
                .snapshotRules(positions::addCodecTo);
        if (mode == SyncMode.TWO_WAY) {
            addReads(app);
        } else {
            app.addSet(READ);
        }
        if (mode == SyncMode.OFF) {
            app.addSet(WRITE);
        } else {
            app.addObserver(Furnishing.Request.class, "heddle.host.transform.start", system -> {
                        World world = system.world();
                        return Furnishing.observer(system, furnishing -> furnish(furnishing, world, positions));
                    })
                    .addObserver(Unbound.class, "heddle.host.transform.stop", TransformSync::dropShadow)
                    .addSystem(Stage.FIXED_LAST, WRITE, system -> new Writer<>(system, host, positions));
        }
    }

    private void addReads(App.Builder app) {
        AtomicBoolean hadStep = new AtomicBoolean();
        app.addSystem(Stage.FIXED_FIRST, READ, system -> {
                    Reader<N> reader = new Reader<>(system.inSet(StepOrder.MOVES), host);
                    return () -> {
                        hadStep.set(true);
                        reader.readAll();
                    };
                })
                .addStageBefore(Stage.UPDATE, WITHOUT_STEP)
                .addSystem(WITHOUT_STEP, WITHOUT_STEP.name(), system -> {
                    Reader<N> reader = new Reader<>(system, host);
                    ReadResource<Time> time = system.readResource(Time.class);
                    return () -> {
                        if (!hadStep.getAndSet(false) && !time.get().isPaused()) {
                            reader.readAll();
                        }
                    };
                });
    }

    private void furnish(Furnishing furnishing, World world, Positions<N> positions) {
        Positions.Restored saved = world.resource(Positions.Restored.class);
        positions.follow(world.resource(NodeIndex.class), saved);
        N node = NodeIndex.cast(furnishing.node());
        Transform start = host.isAlive(node) ? host.transformOf(node) : null;
        if (start == null) {
            return;
        }
        if (!furnishing.isRestored()) {
            furnishing.offer(start);
        }
        Shadow restored = world.get(furnishing.entity(), Shadow.class);
        if (restored == null) {
            furnishing.offer(new Shadow(start, false));
        } else if (!saved.isAsItWas(furnishing.entity(), node, start) && !Merge.agree(start, restored.transform())) {
            // The whole difference now counts as the entity's move, so the node gets the restored transform.
            furnishing.replace(new Shadow(start, false));
            positions.areBehind = true;
        }
    }

    private static Consumer<Unbound> dropShadow(SystemSetup system) {
        World world = system.world();
        return unbound -> world.remove(unbound.entity(), Shadow.class);
    }
}
