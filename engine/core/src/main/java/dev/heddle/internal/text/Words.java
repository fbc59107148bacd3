package dev.heddle.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * How messages and reports write names and numbers. All is ASCII but users' own names, so that any terminal shows it.
 */
public final class Words {
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069\\uFFFE\\uFFFF]");
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final List<String> UNITS = List.of("ns", "us", "ms", "s");
    private static final int NAMES_LISTED = 3;

    private Words() {}

    /** A user's text, with escapes for whatever could break a line, reorder it or command a terminal. */
    public static String plain(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
    }

    /** Cuts out the middle, since long names tend to differ at an end, and the end of a message has the fix. */
    public static String shortened(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most / 2 - 2)) + "..."
                        + text.substring(text.offsetByCodePoints(text.length(), 1 - most / 2));
    }

    public static String quote(String name) {
        return "'" + plain(name) + "'";
    }

    /** The first few of some names, as in "'a', 'b', 'c' and 2 more". */
    public static String quoteSome(List<String> names) {
        List<String> parts = new ArrayList<>(names.stream()
                .limit(names.size() == NAMES_LISTED + 1 ? names.size() : NAMES_LISTED)
                .map(Words::quote)
                .toList());
        if (names.size() > parts.size()) {
            parts.add(names.size() - NAMES_LISTED + " more");
        }
        return list(parts);
    }

    /** As in "a, b and c". */
    public static String list(List<String> parts) {
        int last = parts.size() - 1;
        return last <= 0
                ? String.join("", parts)
                : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** As in "1 core" or "1,000 rows". A fraction is rounded, unless that would make it 0. */
    public static String count(double count, String noun) {
        String number = count > 0 && count < 1 ? rounded(count).toPlainString() : number(Math.round(count));
        return number + " " + noun + (number.equals("1") ? "" : "s");
    }

    /** A time to three digits, as in "12.3 ms". */
    public static String time(double nanos) {
        BigDecimal value = rounded(Math.rint(nanos));
        int unit = Math.min(UNITS.size() - 1, (value.precision() - value.scale() - 1) / 3);
        return value.movePointLeft(3 * unit).toPlainString() + " " + UNITS.get(unit);
    }

    public static String time(Duration time) {
        return time((double) time.toNanos());
    }

    public static String percent(double fraction) {
        return Math.round(100 * fraction) + "%";
    }

    public static String times(double factor) {
        return String.format(Locale.ROOT, "%.2fx", factor);
    }

    private static BigDecimal rounded(double value) {
        return new BigDecimal(value).round(THREE_DIGITS);
    }
}
