/** What one app has said about saving its types: which it declares, and their codecs, migrations and former names. */
@NullMarked
package dev.heddle.internal.schema.rules;

import org.jspecify.annotations.NullMarked;
