package dev.heddle.examples.jme;

import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.heddle.host.scene.TreeChanges;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds what has changed in a tree by walking all of it. Hooks on nodes would miss the plain ones in loaded models. */
final class TreeComparison {
    private static final class Seen {
        @Nullable
        Node parent;

        @Nullable
        String name;

        long walk;
    }

    private final Node root;
    // Linked, because the order of reports decides entity ids.
    private final Map<Spatial, Seen> seen = new LinkedHashMap<>();
    private final List<Spatial> noted = new ArrayList<>();
    private long walks;

    TreeComparison(Node root) {
        this.root = root;
    }

    /** Reports a change that a walk may not see. In an app with no mirror, nothing would ever take the report. */
    void note(Spatial spatial) {
        if (walks > 0) {
            noted.add(spatial);
        }
    }

    void report(TreeChanges<Spatial> changes) {
        noted.forEach(changes::placed);
        noted.clear();
        walks++;
        root.depthFirstTraversal(spatial -> compare(spatial, changes), Spatial.DFSMode.PRE_ORDER);
        seen.entrySet().removeIf(entry -> {
            boolean gone = entry.getValue().walk != walks;
            if (gone) {
                changes.placed(entry.getKey());
            }
            return gone;
        });
    }

    private void compare(Spatial spatial, TreeChanges<Spatial> changes) {
        Seen last = seen.computeIfAbsent(spatial, unused -> new Seen());
        if (last.parent != spatial.getParent()) {
            changes.placed(spatial);
        } else if (!Objects.equals(last.name, spatial.getName())) {
            changes.renamed(spatial);
        }
        last.parent = spatial.getParent();
        last.name = spatial.getName();
        last.walk = walks;
    }
}
