package dev.heddle.examples.jme;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.heddle.host.export.PropertyHost;
import dev.heddle.host.scene.SceneHost;
import dev.heddle.host.scene.TreeChanges;
import dev.heddle.host.transform.Quat;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformHost;
import dev.heddle.host.transform.Vec3;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A tree of spatials. jMonkeyEngine has no notifications, destruction, groups or node types, so this class compares the
 * tree with the last frame's, remembers what was destroyed, and reads the rest from user data.
 */
public final class JmeScene implements SceneHost<Spatial>, PropertyHost<Spatial>, TransformHost<Spatial> {
    /** The key of a spatial's types, nearest first and with commas between. Its Java classes follow them. */
    public static final String TYPES = "heddle.types";
    /** The key of a spatial's groups, with commas between. */
    public static final String GROUPS = "heddle.groups";
    /** The key of the boolean that keeps a spatial out of the mirror. */
    public static final String EXCLUDED = "heddle.excluded";

    private final Node root;
    private final TreeComparison comparison;
    private final Set<Spatial> destroyed = Collections.newSetFromMap(new WeakHashMap<>());

    JmeScene(Node root) {
        this.root = root;
        comparison = new TreeComparison(root);
    }

    @Override
    public boolean isAlive(Spatial spatial) {
        return !destroyed.contains(spatial);
    }

    @Override
    public String pathOf(Spatial spatial) {
        Deque<String> names = new ArrayDeque<>();
        for (Spatial at = spatial; at != null; at = at.getParent()) {
            names.push(nameOf(at));
        }
        return String.join("/", names);
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public @Nullable Spatial parentOf(Spatial spatial) {
        return spatial.getParent();
    }

    @Override
    public List<Spatial> childrenOf(Spatial spatial) {
        return spatial instanceof Node node ? node.getChildren() : List.of();
    }

    @Override
    public String nameOf(Spatial spatial) {
        return Objects.requireNonNullElse(spatial.getName(), "");
    }

    @Override
    public List<String> typesOf(Spatial spatial) {
        List<String> types = new ArrayList<>(listed(spatial, TYPES));
        for (Class<?> type = spatial.getClass(); type != Object.class; type = type.getSuperclass()) {
            types.add(type.getSimpleName());
        }
        return types;
    }

    @Override
    public List<String> groupsOf(Spatial spatial) {
        return listed(spatial, GROUPS);
    }

    @Override
    public boolean isExcluded(Spatial spatial) {
        return propertyOf(spatial, EXCLUDED) instanceof Boolean excluded && excluded;
    }

    /** The game's own code calls this too. A spatial that is only removed from its parent counts as detached. */
    @Override
    public void destroy(Spatial spatial) {
        spatial.removeFromParent();
        spatial.depthFirstTraversal(destroyed::add);
        comparison.note(spatial);
    }

    /** Tells of a spatial that was removed and put back in its place within one frame, which no comparison shows. */
    public void announce(Spatial spatial) {
        comparison.note(spatial);
    }

    @Override
    public void pollTreeChanges(TreeChanges<Spatial> changes) {
        comparison.report(changes);
    }

    @Override
    public @Nullable Object propertyOf(Spatial spatial, String name) {
        return spatial.<Object>getUserData(name);
    }

    @Override
    public Transform transformOf(Spatial spatial) {
        Quaternion rotation = spatial.getLocalRotation();
        return new Transform(
                copyOf(spatial.getLocalTranslation()),
                new Quat(rotation.getX(), rotation.getY(), rotation.getZ(), rotation.getW()),
                copyOf(spatial.getLocalScale()));
    }

    /** A body follows before the next physics step, as it does any other move of its spatial. */
    @Override
    public void setTransform(Spatial spatial, Transform transform) {
        Vec3 translation = transform.translation();
        Quat rotation = transform.rotation();
        Vec3 scale = transform.scale();
        spatial.setLocalTranslation(translation.x(), translation.y(), translation.z());
        spatial.setLocalRotation(new Quaternion(rotation.x(), rotation.y(), rotation.z(), rotation.w()));
        spatial.setLocalScale(scale.x(), scale.y(), scale.z());
    }

    private static Vec3 copyOf(Vector3f live) {
        return new Vec3(live.x, live.y, live.z);
    }

    private List<String> listed(Spatial spatial, String key) {
        Object names = propertyOf(spatial, key);
        return names == null
                ? List.of()
                : Arrays.stream(names.toString().split(","))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList();
    }
}
