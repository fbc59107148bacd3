package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.Plugin;
import dev.heddle.host.Nodes;
import dev.heddle.testkit.TestApp;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** What the contracts share. Everything runs on the test's own thread, since a host may be tied to the one that made it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SAME_THREAD)
public abstract class Contract<N> {
    protected static final Duration STEP = Duration.ofMillis(10);

    protected Rig<N> rig;
    protected N root;
    protected TestApp app;
    protected World world;
    protected Warnings warnings;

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
    protected void start(Plugin setUp) {
        app = TestApp.start(
                builder -> builder.threads(threads()).fixedStep(STEP).addPlugin(setUp));
        world = app.world();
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
}
