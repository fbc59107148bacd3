package dev.heddle.internal.persist.format;

import dev.heddle.internal.schema.frozen.Form;
import java.util.List;

/** The bytes that say what follows. They must never change. */
final class Tags {
    /** Values. */
    static final int NULL = 0,
            BOOLEAN = 1,
            BYTE = 2,
            SHORT = 3,
            CHAR = 4,
            INT = 5,
            LONG = 6,
            FLOAT = 7,
            DOUBLE = 8,
            STRING = 9,
            ENTITY = 10,
            COMPOSITE = 11,
            SHARED = 12;

    /** Cells. */
    static final int PRIMITIVES = 0, ENTITIES = 1, VALUES = 2, RECORDS = 3;

    /** A log's blocks. */
    static final int STATE = 0, FRAME = 1;

    /** Forms, by index. */
    static final List<Form.Kind> KINDS = List.of(Form.Kind.values());

    /** In place of a component's type, which always has a name: the places of a table's rows follow. */
    static final String PLACES = "";

    private Tags() {}
}
