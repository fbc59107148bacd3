package dev.heddle.experiment;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a CSV file as people save it. The names that the reader wants tell which separator it has, and which row
 * is its header.
 */
final class Sheet {
    /** A row that is not empty. Its number is that of the line on which it ends. */
    record Line(long number, List<String> cells) {
        /** Empty past the row's end. */
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    interface Visitor {
        void visit(Line row) throws IOException;
    }

    private static final long MOST_BYTES = 256 << 20;
    private static final int MOST_TITLE_ROWS = 100;

    private static final Pattern PADDING = Pattern.compile("^\\h++|(?<!\\h)\\h++\\z");

    /** In a file of one column all tie. The first then wins, which keeps a decimal comma in its cell. */
    private static final String SEPARATORS = ";\t|,";

    final Path file;
    private final char separator;

    /** Whether it may be taken for granted that a point is a decimal mark. */
    final boolean hasCommasOrOneColumn;

    private final Line header;

    /** Reads a file whose header has at least one of some names. */
    Sheet(Path file, List<String> wanted) throws IOException {
        this.file = file;
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString(), null, "there is no such file. Give the path of a CSV file.");
        }
        if (Files.size(file) > MOST_BYTES) {
            throw new IOException(file + " is larger than 256 MiB, which is the most that is read. Split it.");
        }
        Set<String> keys = wanted.stream().map(Columns::key).collect(Collectors.toSet());
        ToLongFunction<Line> matches = line -> line.cells.stream()
                .map(Columns::key)
                .distinct()
                .filter(keys::contains)
                .count();
        Comparator<Line> better = Comparator.comparingLong(matches).thenComparingInt(line -> line.cells.size());
        Line best = new Line(0, List.of());
        List<Line> above = List.of();
        char chosen = ',';
        for (int tried = 0; tried < SEPARATORS.length(); tried++) {
            List<Line> top = new ArrayList<>();
            var unusedProblem = parse(SEPARATORS.charAt(tried), MOST_TITLE_ROWS, top::add);
            for (int row = 0; row < top.size(); row++) {
                if (better.compare(top.get(row), best) > 0) {
                    best = top.get(row);
                    above = top.subList(0, row);
                    chosen = SEPARATORS.charAt(tried);
                }
            }
        }
        if (matches.applyAsLong(best) == 0) {
            throw new IOException(file + " has no header: none of its first " + MOST_TITLE_ROWS
                    + " rows names any of the columns " + String.join(", ", wanted) + ". Add a row with these names.");
        }
        header = best;
        separator = chosen;
        hasCommasOrOneColumn = separator == ',' || header.cells.size() == 1;
        for (int row = 1; row < above.size(); row++) {
            if (matches.applyAsLong(above.get(row - 1)) > 0
                    && above.get(row).cells.stream().anyMatch(Numbers::isNumber)) {
                throw error(
                        header,
                        "this is a second header, after that of line " + above.get(row - 1).number
                                + ". Keep one table in a file.");
            }
        }
    }

    /** Reads the file anew, and holds one row at a time. */
    void forEachRow(Visitor visitor) throws IOException {
        String problem = parse(separator, Long.MAX_VALUE, row -> {
            if (row.number > header.number) {
                requireHeaders(row);
                visitor.visit(row);
            }
        });
        if (problem != null) {
            throw new IOException(file + " has a stray quotation mark, or one that is never closed: " + problem
                    + ". Inside a quoted cell, write it twice.");
        }
    }

    /** An unnamed first column passes, since that is how pandas and R number their rows. */
    private void requireHeaders(Line row) throws IOException {
        for (int column = 1; column < row.cells.size(); column++) {
            if (header.cell(column).isEmpty() && !row.cell(column).isEmpty()) {
                throw error(
                        row,
                        column,
                        "'" + row.cell(column)
                                + "' has no header above it. Name the column, or put a value that holds the separator in quotes.");
            }
        }
    }

    /** Visits the rows that are not empty, and returns what stopped it early, if anything did. */
    private @Nullable String parse(char delimiter, long mostRows, Visitor visitor) throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser parser = format.parse(new InputStreamReader(
                BOMInputStream.builder().setPath(file).get(), StandardCharsets.UTF_8.newDecoder()))) {
            Iterator<CSVRecord> records = parser.iterator();
            for (long rows = 0; rows < mostRows && records.hasNext(); ) {
                List<String> cells = records.next().stream()
                        .map(cell -> PADDING.matcher(cell).replaceAll(""))
                        .toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    rows++;
                    visitor.visit(new Line(parser.getCurrentLineNumber(), cells));
                }
            }
            return null;
        } catch (UncheckedIOException failed) {
            IOException cause = requireNonNull(failed.getCause());
            if (cause instanceof CSVException) {
                return String.valueOf(cause.getMessage());
            }
            throw cause instanceof CharacterCodingException
                    ? new IOException(file + " is not UTF-8 text. Save it as \"CSV UTF-8\".", cause)
                    : cause;
        }
    }

    /** Where a column is, or -1. */
    int find(String name) throws IOException {
        int[] found = IntStream.range(0, header.cells.size())
                .filter(column -> Columns.key(header.cell(column)).equals(Columns.key(name)))
                .toArray();
        if (found.length > 1) {
            throw error(header, found[1], "it is the second column for " + name + ". Remove or rename one.");
        }
        return found.length == 0 ? -1 : found[0];
    }

    int require(String name) throws IOException {
        int column = find(name);
        if (column < 0) {
            throw error(
                    header,
                    "the header has no column " + name + ", only " + String.join(", ", header.cells) + ". Add it.");
        }
        return column;
    }

    void refuseOtherThan(List<String> names) throws IOException {
        for (int column = 0; column < header.cells.size(); column++) {
            String key = Columns.key(header.cell(column));
            if (!key.isEmpty() && names.stream().map(Columns::key).noneMatch(key::equals)) {
                throw error(header, column, "there is no such field. Use only " + String.join(", ", names) + ".");
            }
        }
    }

    IOException error(Line line, String problem) {
        return new IOException(file + ", line " + line.number + ": " + problem);
    }

    IOException error(Line line, int column, String problem) {
        String name = header.cell(column).isEmpty() ? "" : " (" + header.cell(column) + ")";
        return new IOException(file + ", line " + line.number + ", column " + (column + 1) + name + ": " + problem);
    }
}
