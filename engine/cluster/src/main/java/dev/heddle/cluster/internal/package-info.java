/** What other libraries must load by name. It is no part of the API. */
@NullMarked
package dev.heddle.cluster.internal;

import org.jspecify.annotations.NullMarked;
