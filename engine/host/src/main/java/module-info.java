/** Heddle inside a host that owns the loop. Start at {@link dev.heddle.host.Host}. */
module dev.heddle.host {
    requires transitive dev.heddle.core;

    exports dev.heddle.host;
    exports dev.heddle.host.collision;
    exports dev.heddle.host.export;
    exports dev.heddle.host.input;
    exports dev.heddle.host.scene;
    exports dev.heddle.host.testing;
    exports dev.heddle.host.transform;

    // Snapshots and logs hold records of these packages.
    opens dev.heddle.host.collision to
            dev.heddle.core;
    opens dev.heddle.host.input to
            dev.heddle.core;
    opens dev.heddle.host.internal to
            dev.heddle.core;
    opens dev.heddle.host.internal.binding to
            dev.heddle.core;
    opens dev.heddle.host.scene to
            dev.heddle.core;
    opens dev.heddle.host.transform to
            dev.heddle.core;
    opens dev.heddle.host to
            dev.heddle.core;
}
