/** JMH benchmarks. Each runs Heddle beside a limit or a peer, and checks its answer. */
@NullMarked
package dev.heddle.bench.jmh;

import org.jspecify.annotations.NullMarked;
