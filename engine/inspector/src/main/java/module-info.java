/** A page in the browser that looks into a running app. Start at {@link dev.heddle.inspector.Inspector}. */
module dev.heddle.inspector {
    requires transitive dev.heddle.core;
    requires com.fasterxml.jackson.jr.ob;
    requires jdk.httpserver;

    exports dev.heddle.inspector;
}
