/**
 * Four classic agent-based models, written on the public API as a user would write them. The rules and sizes of the
 * first three are those of JuliaDynamics' ABMFrameworksComparison.
 */
@NullMarked
package dev.heddle.bench.models;

import org.jspecify.annotations.NullMarked;
