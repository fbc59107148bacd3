/** Setting systems up, finding which of them conflict, and compiling each stage into a plan that can be run. */
@NullMarked
package dev.heddle.internal.system;

import org.jspecify.annotations.NullMarked;
