/**
 * The same models on MASON 14, to the same rules. Each shuffles its agents itself and reuses its bags, which is quicker
 * than scheduling every agent.
 */
@NullMarked
package dev.heddle.bench.models.mason;

import org.jspecify.annotations.NullMarked;
