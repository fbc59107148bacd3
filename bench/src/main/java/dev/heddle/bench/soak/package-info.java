/** A long run under churn, floods and injected failures, in which everything must add up. */
@NullMarked
package dev.heddle.bench.soak;

import org.jspecify.annotations.NullMarked;
