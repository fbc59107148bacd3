/**
 * Where an app's time goes, and why it does not speed up more. Start at {@link dev.heddle.profile.Profiler}.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.profile;

import org.jspecify.annotations.NullMarked;
