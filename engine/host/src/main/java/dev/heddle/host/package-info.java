/** What the parts of a host share: nodes, and the entities that stand for them. */
@NullMarked
package dev.heddle.host;

import org.jspecify.annotations.NullMarked;
