/** Hashes of components and resources by their contents, which are the same in every process and on every JDK. */
@NullMarked
package dev.heddle.internal.schema.hash;

import org.jspecify.annotations.NullMarked;
