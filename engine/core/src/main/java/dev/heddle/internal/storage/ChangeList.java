package dev.heddle.internal.storage;

/** Recorded commands by number, as {@link BulkChanges} reads them. Any thread may read while none records. */
public interface ChangeList {
    enum Kind {
        SPAWN,
        /** A spawn whose id is known already. */
        SPAWN_RESERVED,
        DESPAWN,
        INSERT,
        REMOVE,
        /** A command that has been cancelled. */
        NOTHING,
        /** One that is no structural change. */
        OTHER
    }

    Kind kindOf(int command);

    /**
     * The ordinal of its kind if it is known to have the types of the latest earlier command of that kind, or else -1.
     */
    int repeatedKindOf(int command);

    long idOf(int command);

    /** Holds the components of all commands, or for a removal the types. */
    Object[] values();

    int firstValueOf(int command);

    int valueCountOf(int command);
}
