package dev.heddle.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads parameters or agents from a CSV file into records, one for each row. Any thread may call it.
 *
 * <p>Fields may be numbers, booleans, strings, enums and records of those. The header's names are those of the fields,
 * whatever their letter case, spaces and punctuation. The file is UTF-8, of at most 256 MiB. Its separator and decimal
 * mark are worked out, and empty rows and a title are passed over.
 */
public final class Csv {
    private static final Map<String, Boolean> TRUTHS = Map.of(
            "true", true, "yes", true, "t", true, "y", true, "1", true, "false", false, "no", false, "f", false, "n",
            false, "0", false);

    private Csv() {}

    /**
     * Reads a file that has a column for every field, and perhaps others.
     *
     * @throws IOException also if a value is wrong or ambiguous, or the record's constructor refuses it. The message
     *     names the line, the column and the cause.
     * @throws IllegalArgumentException if no column can hold one of the fields
     */
    public static <R extends Record> List<R> read(Path file, Class<R> type) throws IOException {
        return read(file, new Columns<>(type), null);
    }

    /**
     * Reads a file in which a missing column or an empty cell stands for the value in another record. A column that is
     * no field is an error, since it is probably a misspelt one. It throws as {@link #read(Path, Class)} does.
     */
    public static <R extends Record> List<R> read(Path file, R defaults) throws IOException {
        Columns<R> columns = Columns.like(defaults);
        return read(file, columns, columns.valuesOf(defaults));
    }

    private static <R> List<R> read(Path file, Columns<R> columns, @Nullable List<@Nullable Object> defaults)
            throws IOException {
        Sheet sheet = new Sheet(file, columns.names());
        if (defaults != null) {
            sheet.refuseOtherThan(columns.names());
        }
        List<Integer> places = new ArrayList<>();
        List<Integer> numeric = new ArrayList<>();
        for (Columns.Column column : columns.all) {
            int place = defaults == null ? sheet.require(column.name()) : sheet.find(column.name());
            places.add(place);
            if (place >= 0 && Number.class.isAssignableFrom(column.type())) {
                numeric.add(place);
            }
        }
        Numbers numbers = new Numbers(sheet, numeric);
        List<R> records = new ArrayList<>();
        sheet.forEachRow(row -> {
            List<@Nullable Object> values = new ArrayList<>();
            for (int field = 0; field < places.size(); field++) {
                int place = places.get(field);
                Class<?> type = columns.all.get(field).type();
                if (defaults != null && (place < 0 || row.cell(place).isEmpty())) {
                    values.add(defaults.get(field));
                } else {
                    values.add(
                            Number.class.isAssignableFrom(type)
                                    ? numbers.read(row, place, type)
                                    : word(sheet, row, place, type));
                }
            }
            try {
                records.add(columns.make(values.iterator()));
            } catch (IllegalArgumentException refused) {
                throw sheet.error(row, String.valueOf(refused.getMessage()));
            }
        });
        return List.copyOf(records);
    }

    private static Object word(Sheet sheet, Sheet.Line row, int column, Class<?> type) throws IOException {
        String text = row.cell(column);
        if (type == String.class) {
            return CsvText.unguarded(text);
        }
        if (type == Boolean.class) {
            Boolean truth = TRUTHS.get(text.toLowerCase(Locale.ROOT));
            if (truth == null) {
                throw sheet.error(row, column, "'" + text + "' is neither true nor false. Give one of those.");
            }
            return truth;
        }
        List<Enum<?>> constants = Stream.of(type.getEnumConstants())
                .<Enum<?>>map(Enum.class::cast)
                .toList();
        List<Enum<?>> alike = constants.stream()
                .filter(constant -> joined(constant.name()).equalsIgnoreCase(joined(text)))
                .toList();
        return alike.stream()
                .filter(constant -> alike.size() == 1 || constant.name().equals(text))
                .findFirst()
                .orElseThrow(() -> sheet.error(
                        row,
                        column,
                        "'" + text + "' is unknown. Give one of "
                                + constants.stream().map(Enum::name).collect(Collectors.joining(", ")) + "."));
    }

    /** A sign at either end stays, so that "A+" is not taken for A. */
    private static String joined(String words) {
        return words.replaceAll("(?<=[^ _-])[ _-](?=.)", "");
    }
}
