/** Background tasks: which are pending, and their way through an executor and back. */
@NullMarked
package dev.heddle.internal.task;

import org.jspecify.annotations.NullMarked;
