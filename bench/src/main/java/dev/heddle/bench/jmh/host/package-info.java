/** What the scene mirror and transform sync cost a frame. */
@NullMarked
package dev.heddle.bench.jmh.host;

import org.jspecify.annotations.NullMarked;
