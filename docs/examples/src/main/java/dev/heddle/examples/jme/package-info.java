/** An adapter for jMonkeyEngine with Minie physics, and a game that uses it. */
@NullMarked
package dev.heddle.examples.jme;

import org.jspecify.annotations.NullMarked;
