package dev.heddle;

import java.util.List;
import java.util.function.Consumer;

/**
 * Tells which entities point at a target through one relation, without a scan. They come in the order of their linking,
 * which a snapshot keeps, and disabled ones are among them.
 *
 * <p>A system's handle is for the thread that runs it and for its parallel loops, and the world's works wherever that
 * world does. Other use throws {@link IllegalStateException}. Only Heddle implements this interface, so it may gain
 * methods.
 */
public interface Sources {
    /** The number of sources, in constant time. */
    int count(Entity target);

    /**
     * Visits each source. With direct access it visits those that there were at the start, whatever the action changes.
     */
    void forEach(Entity target, Consumer<? super Entity> action);

    /** The sources, as an unmodifiable copy. */
    List<Entity> of(Entity target);
}
