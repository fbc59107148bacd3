/** Testing Heddle apps with JUnit 5. */
module dev.heddle.testkit {
    requires transitive dev.heddle.core;
    requires transitive org.junit.jupiter.api;

    exports dev.heddle.testkit;
}
