package dev.heddle.host.scene;

import dev.heddle.Entity;
import org.jspecify.annotations.Nullable;

/**
 * The component by which a restored entity finds its node again. It is apart from the name and the link, which systems
 * may change. Files hold this record by its name and those of its fields.
 *
 * @param parent the entity that the mirror last made its parent. A link that a system has changed since stands until
 *     the node moves.
 * @param name the node's name
 */
record Place(@Nullable Entity parent, String name) {}
