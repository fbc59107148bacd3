/**
 * Testing an app: {@link dev.heddle.testkit.HeddleExtension} gives each test one to step, and
 * {@link dev.heddle.testkit.AppCheck} looks for races and undeclared writes.
 *
 * <p>Null arguments throw {@link java.lang.NullPointerException} unless they are marked as nullable.
 */
@NullMarked
package dev.heddle.testkit;

import org.jspecify.annotations.NullMarked;
