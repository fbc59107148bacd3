package dev.heddle.bench.jmh.host;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.host.NodeRef;
import dev.heddle.host.Nodes;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.host.transform.Vec3;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mirrored scene in which a system moves some nodes in each step. They are spread evenly, which is the worst case for
 * change filters.
 */
final class HostedApp {
    private static final Duration STEP = Duration.ofMillis(10);

    /** A float stops counting at 2^24. */
    private static final int LAP = 1 << 20;

    final FlatScene scene;
    private final int spacing;
    private final long writesPerFrame;
    private final App app;
    private final List<Entity> movers = new ArrayList<>();
    private long frames;

    /** With no mode, a plain system writes every node in each step instead. */
    HostedApp(int nodes, int moving, @Nullable SyncMode mode) {
        scene = new FlatScene(nodes);
        spacing = moving == 0 ? 0 : nodes / moving;
        writesPerFrame = mode == null ? nodes : moving;
        App.Builder builder =
                App.builder().addPlugin(SceneMirror.of(scene)).addSystem(Stage.FIXED_UPDATE, "move", this::move);
        if (mode == null) {
            builder.addRequirement(NodeRef.class, Transform.class, () -> Transform.IDENTITY)
                    .addSystem(Stage.FIXED_LAST, "write all", this::writeAll);
        } else {
            builder.addPlugin(TransformSync.of(scene).withMode(mode));
        }
        app = builder.build();
        app.start();
        for (int mover = 0; mover < moving; mover++) {
            movers.add(requireNonNull(Nodes.of(app.world(), scene).entityOf(scene.nodes.get(mover * spacing))));
        }
    }

    private Runnable move(SystemSetup system) {
        Query all = system.query();
        Write<Transform> transform = all.write(Transform.class);
        return () -> {
            for (Entity mover : movers) {
                Row row = requireNonNull(all.get(mover));
                transform.set(row, transform.get(row).withTranslation(new Vec3(place(), 0, 0)));
            }
        };
    }

    private Runnable writeAll(SystemSetup system) {
        Query all = system.onDriverThread().query();
        Read<NodeRef> reference = all.read(NodeRef.class);
        Read<Transform> transform = all.read(Transform.class);
        return () -> all.forEach(
                row -> scene.setTransform((FlatScene.Node) reference.get(row).node(), transform.get(row)));
    }

    private float place() {
        return (float) (frames % LAP);
    }

    void runFrame() {
        frames++;
        app.beginFrame(STEP);
        app.runFixedStep(STEP);
        app.endFrame();
    }

    /** Checks that every node is where it should be, and that no other was written. */
    void close() {
        app.close();
        for (int index = 0; index < scene.nodes.size(); index++) {
            float expected = spacing != 0 && index % spacing == 0 ? place() : 0;
            if (scene.nodes.get(index).x != expected) {
                throw new IllegalStateException(
                        "Node " + index + " is at " + scene.nodes.get(index).x + ", not " + expected + ".");
            }
        }
        if (scene.writes != frames * writesPerFrame) {
            throw new IllegalStateException(
                    scene.writes + " writes in " + frames + " frames, not " + writesPerFrame + " in each.");
        }
    }
}
