package dev.heddle.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes lines of CSV that pandas and R read with their defaults, the same on every platform. */
final class CsvText {
    /** What a spreadsheet would evaluate, behind any number of the apostrophes that guard it. */
    private static final Pattern FORMULA = Pattern.compile("'*+([\\t\\r]|\\s*+[=+@-])");

    private CsvText() {}

    @SafeVarargs
    static String line(List<? extends @Nullable Object>... parts) {
        List<String> cells = new ArrayList<>();
        for (List<? extends @Nullable Object> part : parts) {
            part.forEach(value -> cells.add(cell(value)));
        }
        // The library's one-call form would trim the line, and with it the last cell.
        StringBuilder line = new StringBuilder();
        try {
            FORMAT.printRecord(line, cells.toArray());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return line.toString();
    }

    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    private static String cell(@Nullable Object value) {
        if (value instanceof String text) {
            return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof Boolean flag) {
            return flag ? "TRUE" : "FALSE";
        }
        return value == null ? "" : value.toString().replace("Infinity", "Inf");
    }

    /** Takes off the apostrophe that keeps a text from being a formula. */
    static String unguarded(String cell) {
        return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }

    @SafeVarargs
    static String header(List<String>... parts) {
        List<String> names = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        for (List<String> part : parts) {
            names.addAll(part);
        }
        for (String name : names) {
            if (!keys.add(Columns.key(name))) {
                throw new IllegalArgumentException("Two of the columns " + names + " would be called " + name
                        + ". Rename a field of your record.");
            }
        }
        return line(names);
    }
}
