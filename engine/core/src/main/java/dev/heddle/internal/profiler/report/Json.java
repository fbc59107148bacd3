package dev.heddle.internal.profiler.report;

import java.util.HexFormat;

/** JSON's literals. */
final class Json {
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;

    private Json() {}

    /**
     * A string for a UTF-8 file, and not for a page. It escapes only what JSON demands, because Perfetto shows most
     * escapes as they are written and refuses those of surrogates.
     */
    static String fileString(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.codePoints().forEach(letter -> {
            if (letter == '"') {
                json.append("\\\"");
            } else if (letter < ' ' || letter == '\\' || letter == 0x7F) {
                // Perfetto would miss the end of a string that ends in a doubled backslash.
                json.append("\\u").append(HexFormat.of().toHexDigits((char) letter));
            } else {
                json.appendCodePoint(Character.getType(letter) == Character.SURROGATE ? REPLACEMENT_CHARACTER : letter);
            }
        });
        return json.append('"').toString();
    }
}
