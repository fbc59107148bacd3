/** Keeps clients' copies of a world up to date. Start at {@link dev.heddle.replication.Replication}. */
module dev.heddle.replication {
    requires transitive dev.heddle.space;
    requires com.carrotsearch.hppc;

    exports dev.heddle.replication;

    // A client's world holds a record of this package.
    opens dev.heddle.replication to
            dev.heddle.core;
}
