/** Where an app's time goes, and why it does not speed up more. Start at {@link dev.heddle.profile.Profiler}. Only Heddle
 * implements these interfaces, apart from {@link dev.heddle.profile.FrameListener}, so they may gain methods. */
@NullMarked
package dev.heddle.profile;

import org.jspecify.annotations.NullMarked;
