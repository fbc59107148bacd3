/** The ordinary workloads as a Kotlin user would write them. The programs are in {@code src/main/kotlin}. */
@NullMarked
package dev.heddle.bench.jmh.kotlin;

import org.jspecify.annotations.NullMarked;
