/** The Heddle engine. Start at {@link dev.heddle.app.App}. */
module dev.heddle.core {
    requires java.management;
    requires static jdk.jfr;
    requires static transitive org.jspecify;
    requires dev.heddle.scheduler;
    // Agrona, ASM and JCTools are not required, because the build copies their classes into this module.

    exports dev.heddle;
    exports dev.heddle.app;
    exports dev.heddle.hierarchy;
    exports dev.heddle.inspect;
    exports dev.heddle.prefab;
    exports dev.heddle.profile;
    exports dev.heddle.snapshot;
    exports dev.heddle.state;
    exports dev.heddle.time;
}
