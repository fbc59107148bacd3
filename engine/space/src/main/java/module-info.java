/** Neighbours for simulations and servers. Start at {@link dev.heddle.space.Space} or {@link dev.heddle.space.Grid}. */
module dev.heddle.space {
    requires transitive dev.heddle.core;

    exports dev.heddle.space;

    // Snapshots hold records of this package.
    opens dev.heddle.space to
            dev.heddle.core;
}
