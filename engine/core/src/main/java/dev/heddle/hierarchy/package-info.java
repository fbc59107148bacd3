/** Parents and children, with links that always agree both ways. */
@NullMarked
package dev.heddle.hierarchy;

import org.jspecify.annotations.NullMarked;
