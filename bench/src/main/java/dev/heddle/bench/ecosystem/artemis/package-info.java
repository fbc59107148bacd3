/**
 * The ecosystem's rules on Artemis-odb: archetypes, injected mappers, components changed in place, and each loop
 * written out, which is what Artemis's optimising build plugin makes of a system.
 */
@NullMarked
package dev.heddle.bench.ecosystem.artemis;

import org.jspecify.annotations.NullMarked;
