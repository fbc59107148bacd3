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
}
