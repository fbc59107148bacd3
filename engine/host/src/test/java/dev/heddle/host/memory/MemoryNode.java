package dev.heddle.host.memory;

import dev.heddle.host.transform.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A node of the {@link MemoryHost}. */
public final class MemoryNode {
    final List<String> types;
    final List<MemoryNode> children = new ArrayList<>();
    final Set<String> groups = new LinkedHashSet<>();
    final Map<String, Object> properties = new HashMap<>();
    final Set<MemoryNode> touching = new LinkedHashSet<>();
    String name;
    MemoryNode parent;
    Transform transform = Transform.IDENTITY;
    int callsUntilFault;
    boolean silent;
    boolean excluded;
    boolean destroyed;

    MemoryNode(String name, List<String> types) {
        this.name = name;
        this.types = types;
    }

    void countCall() {
        if (callsUntilFault > 0 && --callsUntilFault == 0) {
            throw new IllegalStateException("fault at " + this);
        }
    }

    @Override
    public String toString() {
        return (parent == null ? "" : parent + "/") + name;
    }
}
