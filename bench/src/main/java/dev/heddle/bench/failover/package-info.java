/** Nodes in JVMs of their own, which are sent numbered inputs, made to fail, and audited. */
@NullMarked
package dev.heddle.bench.failover;

import org.jspecify.annotations.NullMarked;
