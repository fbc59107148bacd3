/** A profile as users see it: through the API, as text, as an HTML page and as a trace. */
@NullMarked
package dev.heddle.internal.profiler.report;

import org.jspecify.annotations.NullMarked;
