package dev.heddle.experiment;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

    private static final long MOST_BYTES = 256 << 20;
    private static final int MOST_TITLE_ROWS = 100;

    /** In a file of one column all tie. The first then wins, which keeps a decimal comma in its cell. */
    private static final String SEPARATORS = ";\t|,";

    final Path file;
    final List<Line> rows = new ArrayList<>();

    /** Whether it may be taken for granted that a point is a decimal mark. */
    final boolean hasCommasOrOneColumn;

    private final Line header;

    /** Reads a file whose header has at least one of some names. */
    Sheet(Path file, List<String> wanted) throws IOException {
        this.file = file;
        String text = textOf(file);
        Set<String> keys = wanted.stream().map(Columns::key).collect(Collectors.toSet());
        Line best = new Line(0, List.of());
        long mostMatches = 0;
        char separator = ',';
        for (char tried : SEPARATORS.toCharArray()) {
            List<Line> top = new ArrayList<>();
            var unusedProblem = parse(text, tried, MOST_TITLE_ROWS, top);
            for (Line line : top) {
                long matches = line.cells.stream()
                        .map(Columns::key)
                        .distinct()
                        .filter(keys::contains)
                        .count();
                if (matches > mostMatches) {
                    best = line;
                    mostMatches = matches;
                    separator = tried;
                }
            }
        }
        if (mostMatches == 0) {
            throw new IOException(file + " has no header: none of its first " + MOST_TITLE_ROWS
                    + " rows names any of the columns " + String.join(", ", wanted) + ". Add a row with these names.");
        }
        header = best;
        hasCommasOrOneColumn = separator == ',' || header.cells.size() == 1;
        String problem = parse(text, separator, Integer.MAX_VALUE, rows);
        if (problem != null) {
            throw new IOException(file + " has a quotation mark that is never closed: " + problem
                    + ". Close it, or write it twice inside a quoted cell.");
        }
        rows.removeIf(row -> row.number <= header.number);
        for (Line row : rows) {
            for (int column = 0; column < row.cells.size(); column++) {
                // An unnamed first column is how pandas and R number their rows.
                if (column >= header.cells.size()
                        ? !row.cell(column).isEmpty()
                        : column > 0
                                && header.cell(column).isEmpty()
                                && !row.cell(column).isEmpty()) {
                    throw error(
                            row,
                            column,
                            "'" + row.cell(column)
                                    + "' has no header above it. Name the column, or put a value that holds the separator in quotes.");
                }
            }
        }
    }

    private static String textOf(Path file) throws IOException {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new NoSuchFileException(file.toString(), null, "there is no such file. Give the path of a CSV file.");
        }
        if (Files.size(file) > MOST_BYTES) {
            throw new IOException(file + " is larger than 256 MiB, which is the most that is read. Split it.");
        }
        try (InputStream bytes = BOMInputStream.builder().setPath(file).get()) {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes.readAllBytes()))
                    .toString();
        } catch (CharacterCodingException other) {
            throw new IOException(file + " is not UTF-8 text. Save it as \"CSV UTF-8\".", other);
        }
    }

    /** Adds the rows that are not empty, and returns what stopped it early, if anything did. */
    private static @Nullable String parse(String text, char separator, int most, List<Line> into) throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (Iterator<CSVRecord> records = parser.iterator(); into.size() < most && records.hasNext(); ) {
                List<String> cells = records.next().stream()
                        .map(cell -> PADDING.matcher(cell).replaceAll(""))
                        .toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    into.add(new Line(parser.getCurrentLineNumber(), cells));
                }
            }
            return null;
        } catch (UncheckedIOException malformed) {
            return String.valueOf(malformed.getCause().getMessage());
        }
    }

    private static final Pattern PADDING = Pattern.compile("^\\h++|(?<!\\h)\\h++\\z");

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
