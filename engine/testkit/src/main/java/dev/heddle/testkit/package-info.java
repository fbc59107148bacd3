/**
 * Testing an app: {@link dev.heddle.testkit.HeddleExtension} gives each test one to step, and
 * {@link dev.heddle.testkit.AppCheck} looks for races and undeclared writes.
 */
@NullMarked
package dev.heddle.testkit;

import org.jspecify.annotations.NullMarked;
