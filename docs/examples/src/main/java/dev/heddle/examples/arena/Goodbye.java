package dev.heddle.examples.arena;

/** Why the server closes a connection. */
enum Goodbye {
    LEFT(1),
    MALFORMED(2),
    FULL(3),
    UNKNOWN_TOKEN(4),
    REPLACED(5),
    NEVER_JOINED(6),
    SHUTDOWN(7);

    final int code;

    Goodbye(int code) {
        this.code = code;
    }
}
