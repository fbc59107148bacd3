/** Freezes live values and thaws them again under an app's rules, and checks at the save that nothing would be lost. */
@NullMarked
package dev.heddle.internal.schema.copy;

import org.jspecify.annotations.NullMarked;
