/**
 * The immutable, self-describing data that values are saved as. A <em>frozen</em> value is null, a boxed primitive, a
 * {@code String}, an {@code Entity} or a {@link dev.heddle.internal.schema.frozen.Frozen}.
 */
@NullMarked
package dev.heddle.internal.schema.frozen;

import org.jspecify.annotations.NullMarked;
