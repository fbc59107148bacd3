package dev.heddle.internal.persist.image;

import dev.heddle.internal.storage.ResourceSlot;
import org.jspecify.annotations.Nullable;

/**
 * The place of one resource, and the ticks at which it was last added, changed and removed.
 *
 * @param value frozen, or null if there was none or it was transient
 */
public record ResourceImage(
        String type, boolean isTransient, @Nullable Object value, ResourceSlot.Ticks ticks) {}
