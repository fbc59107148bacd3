package dev.heddle.prefab;

import dev.heddle.Entity;
import dev.heddle.internal.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entity of an instance that is being spawned. */
final class Part implements Prefab.Parts {
    final PrefabTemplate prefab;
    final Entity id;
    final @Nullable Part parent;
    private final Map<String, Part> children = new LinkedHashMap<>();

    /** Adds itself and then its descendants to a list, and gives each the id of its place there. */
    Part(PrefabTemplate prefab, @Nullable Part parent, long[] ids, List<Part> all) {
        this.prefab = prefab;
        this.parent = parent;
        id = Entity.fromBits(ids[all.size()]);
        all.add(this);
        prefab.children.forEach((name, child) -> children.put(name, new Part(child, this, ids, all)));
    }

    @Override
    public Entity get(String path) {
        Part reached = this;
        for (String step : path.split("/", -1)) {
            Part next = step.equals(".") ? reached : step.equals("..") ? reached.parent : reached.children.get(step);
            if (next == null) {
                throw new IllegalArgumentException("The path " + Words.quote(path) + " in " + prefab
                        + " leads to no part. " + reached.prefab + " has the children " + reached.children.keySet()
                        + (reached.parent == null ? ", and no parent" : "") + ". Correct the path.");
            }
            reached = next;
        }
        return reached.id;
    }
}
