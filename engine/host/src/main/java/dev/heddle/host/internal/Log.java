package dev.heddle.host.internal;

import org.jspecify.annotations.Nullable;

/** Warnings about a host. */
public final class Log {
    private static final int LONGEST_QUOTE = 200;

    private Log() {}

    public static void warn(String message) {
        warn(message, null);
    }

    public static void warn(String message, @Nullable Throwable cause) {
        System.getLogger("dev.heddle").log(System.Logger.Level.WARNING, message, cause);
    }

    /** Names come from scene files and clients, so they may neither start a line of their own nor flood the log. */
    public static String quote(Object foreign) {
        String text = foreign.toString();
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + shown.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]", "?") + "'";
    }
}
