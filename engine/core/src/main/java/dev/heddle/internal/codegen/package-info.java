/** Defining hidden classes, and caching by class without pinning a class loader. */
@NullMarked
package dev.heddle.internal.codegen;

import org.jspecify.annotations.NullMarked;
