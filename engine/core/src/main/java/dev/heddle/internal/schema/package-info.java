/**
 * What a value is. {@code RecordType} reads a record's fields, {@code Contents} opens a collection or holder, and
 * {@code ValueType} lists the classes that are saved with no code. Columns, indexes, checksums and files all ask these.
 */
@NullMarked
package dev.heddle.internal.schema;

import org.jspecify.annotations.NullMarked;
