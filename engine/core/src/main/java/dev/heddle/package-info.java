/**
 * What systems are written with: entities, queries, handles, commands and the inbox.
 *
 * <p>A system's setup function asks a {@link dev.heddle.SystemSetup} for <em>handles</em>, which declares its access.
 * Handles work only while their system runs, and throw {@link java.lang.IllegalStateException} otherwise. Null
 * arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle;

import org.jspecify.annotations.NullMarked;
