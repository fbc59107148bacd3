package dev.heddle.internal.report;

import java.util.HexFormat;

/** JSON's literals. */
final class Json {
    private Json() {}

    /** A string in plain ASCII, which is also safe inside an HTML script element. */
    static String string(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            if (letter < ' ' || letter > '~' || "\"\\<>&".indexOf(letter) >= 0) {
                json.append("\\u").append(HexFormat.of().toHexDigits(letter));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }
}
