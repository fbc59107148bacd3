package dev.heddle.host.export;

import dev.heddle.host.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host whose nodes have types and authored properties. As for any {@link Host}, Heddle calls it only on the driving
 * thread, and an exception is the calling system's failure.
 *
 * @param <N> the type of the nodes
 */
public interface PropertyHost<N> extends Host<N> {
    /** The name of the node's type, and then those of that type's ancestors, nearest first. */
    List<String> typesOf(N node);

    /**
     * The value that the node was authored with, or null if the property is untouched. A number may be of any boxed
     * type that fits the field, and an enum constant may be its name.
     */
    @Nullable
    Object propertyOf(N node, String name);
}
