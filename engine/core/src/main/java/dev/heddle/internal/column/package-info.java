/** How each component type is laid out, and the stores, generated for records, that hold a table's values of it. */
@NullMarked
package dev.heddle.internal.column;

import org.jspecify.annotations.NullMarked;
