package dev.heddle.host.transform;

import dev.heddle.Entity;
import dev.heddle.SnapshotRules;
import dev.heddle.host.internal.NodeIndex;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells, after a restore, whether each node is where it was when the snapshot was taken.
 *
 * <p>A node that differs from its restored shadow means one of two things. Physics may have moved it just before the
 * snapshot, and that move must still be read. Or the scene has gone on since, and the restored transform must be
 * written. So a snapshot asks the host where its nodes are, and so does a restore, since the host may move them again
 * before the next frame. Both ask only on the thread that drives, as the host belongs to that.
 */
final class Positions<N> {
    /** The resource through which snapshots call this class. */
    static final class Restored {
        // Checksums leave these out, as they are the host's state and not the app's.
        private transient Map<Entity, Transform> whenSaved;
        private transient Map<Object, Transform> whenRestored;

        /** Until an entity gets a node, the host has nothing to say of this world. */
        private transient boolean hasNodes;

        Restored(Map<Entity, Transform> whenSaved, Map<Object, Transform> whenRestored) {
            this.whenSaved = whenSaved;
            this.whenRestored = whenRestored;
        }

        boolean isAsItWas(Entity entity, Object node, Transform now) {
            Transform saved = whenSaved.get(entity);
            Transform restored = whenRestored.get(node);
            return saved != null && (Merge.agree(saved, now) || (restored != null && Merge.agree(saved, restored)));
        }

        /** Once a step has run, also in a replay, the shadows are no longer those of the snapshot. */
        void forget() {
            whenSaved = Map.of();
            whenRestored = Map.of();
        }
    }

    /** Files hold this record by its name and that of its field. */
    record Saved(Map<Entity, Transform> transforms) {}

    /** Whether some entity that has not changed may differ from its shadow, so that the next write must look at all. */
    boolean areBehind;

    private final TransformHost<N> host;
    private volatile @Nullable Thread driver;

    /** The index as of the latest entity that got a node. During a restore it still has the former nodes. */
    private @Nullable NodeIndex index;

    Positions(TransformHost<N> host) {
        this.host = host;
    }

    void addCodecTo(SnapshotRules rules) {
        rules.addCodec(Restored.class, Saved.class, this::save, this::load);
    }

    void noteDriver() {
        // Each step comes here, and a volatile write costs far more than a read.
        if (driver != Thread.currentThread()) {
            driver = Thread.currentThread();
        }
    }

    /** Notes that an entity is getting a node, in the world that has these resources. */
    void follow(NodeIndex newIndex, Restored resource) {
        noteDriver();
        index = newIndex;
        resource.hasNodes = true;
    }

    private Saved save(Restored resource) {
        if (!resource.hasNodes) {
            return new Saved(resource.whenSaved);
        }
        Map<Entity, Transform> transforms = new LinkedHashMap<>();
        survey((entry, transform) -> transforms.put(entry.getValue(), transform));
        return new Saved(transforms);
    }

    private Restored load(Saved saved) {
        Map<Object, Transform> transforms = new HashMap<>();
        if (!saved.transforms.isEmpty()) {
            survey((entry, transform) -> transforms.put(entry.getKey(), transform));
        }
        return new Restored(saved.transforms, transforms);
    }

    private void survey(BiConsumer<Map.Entry<Object, Entity>, Transform> found) {
        if (index == null || driver != Thread.currentThread()) {
            return;
        }
        for (Map.Entry<Object, Entity> entry : index.entities().entrySet()) {
            N node = NodeIndex.cast(entry.getKey());
            try {
                Transform transform = host.isAlive(node) ? host.transformOf(node) : null;
                if (transform != null) {
                    found.accept(entry, transform);
                }
            } catch (RuntimeException unknown) {
                // A host's trouble must not cost the snapshot. This node then counts as not being where it was.
            }
        }
    }
}
