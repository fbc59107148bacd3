/** Keeps the transforms of entities and their nodes in step. */
@NullMarked
package dev.heddle.host.transform;

import org.jspecify.annotations.NullMarked;
