package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.Plugin;
import dev.heddle.host.Nodes;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.Vec3;
import dev.heddle.testkit.TestApp;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/**
 * What the contracts share. Everything runs on the test's own thread, since a host may be tied to the one that made it.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SAME_THREAD)
public abstract class Contract<N> {
    protected static final Duration STEP = Duration.ofMillis(10);

    protected Rig<N> rig;
    protected N root;
    protected TestApp app;
    protected World world;
    protected Warnings warnings;
    protected final Spy spy = new Spy();

    private final Queue<Consumer<Commands>> recordings = new ArrayDeque<>();
    private int systems;

    protected abstract Rig<N> newRig();

    protected int threads() {
        return 2;
    }

    @BeforeEach
    void openRig() {
        warnings = Warnings.capture();
        rig = newRig();
        root = rig.scene().root();
    }

    @AfterEach
    void closeRig() {
        try {
            if (app != null) {
                app.close();
            }
        } finally {
            warnings.close();
            rig.close();
        }
    }

    /** Builds the app and runs its startup. */
    protected void start(Plugin... plugins) {
        app = TestApp.start(builder -> {
            builder.threads(threads()).fixedStep(STEP).addSystem(Stage.UPDATE, "record", this::record);
            Stream.of(plugins).forEach(builder::addPlugin);
        });
        world = app.world();
    }

    /** An exclusive system. */
    protected Plugin in(Stage stage, Consumer<World> body) {
        return builder -> builder.addSystem(stage, "system " + systems++, system -> {
            World direct = system.world();
            return () -> body.accept(direct);
        });
    }

    /** A system that adds what it sees to a list each time that it runs. */
    protected <T> Plugin probe(Stage stage, List<T> seen, Function<SystemSetup, Supplier<T>> view) {
        return builder -> builder.addSystem(stage, "system " + systems++, system -> {
            Supplier<T> look = view.apply(system);
            return () -> seen.add(look.get());
        });
    }

    /** Runs a frame with no step, in whose {@code UPDATE} a system records these commands. */
    protected void command(Consumer<Commands> recording) {
        recordings.add(recording);
        frame(0);
    }

    private Runnable record(SystemSetup system) {
        Commands commands = system.commands();
        return () -> {
            while (!recordings.isEmpty()) {
                recordings.remove().accept(commands);
            }
        };
    }

    protected void frame(int steps) {
        app.advance(STEP, steps, STEP);
    }

    /** A new node under a parent. */
    protected N add(N parent, String name, String... types) {
        N node = rig.newNode(name, types);
        rig.attach(parent, node);
        return node;
    }

    /** The node's entity, or null if it has none. */
    protected Entity findEntity(N node) {
        return Nodes.of(world, rig.scene()).entityOf(node);
    }

    protected Entity entityOf(N node) {
        Entity entity = findEntity(node);
        assertThat(entity).as("the entity of %s", rig.scene().pathOf(node)).isNotNull();
        return entity;
    }

    protected <T> T get(N node, Class<T> type) {
        return world.get(entityOf(node), type);
    }

    protected boolean isAlive(N node) {
        return rig.scene().isAlive(node);
    }

    protected static Transform at(float x, float y) {
        return Transform.IDENTITY.withTranslation(new Vec3(x, y, 0));
    }
}
