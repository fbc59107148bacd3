/**
 * What the parts of a host share: nodes, and the entities that stand for them.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.host;

import org.jspecify.annotations.NullMarked;
