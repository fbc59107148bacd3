/** Building and driving an app. */
@NullMarked
package dev.heddle.app;

import org.jspecify.annotations.NullMarked;
