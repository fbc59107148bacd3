package dev.heddle.host.scene;

import static java.util.Objects.requireNonNull;

/**
 * The component with the name of a mirrored entity's node. It follows the node; changing it does not rename the node.
 * Any thread may hold one.
 *
 * @param value the name
 */
public record NodeName(String value) {
    /**
     * Holds a name.
     *
     * @throws NullPointerException if it is null
     */
    public NodeName {
        requireNonNull(value, "The node's name is null. A host gives an empty one for a node that has none.");
    }
}
