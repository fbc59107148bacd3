package dev.heddle.bench.cli;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A list of positive numbers from the command line, which is never empty. */
public record Counts(List<Integer> values) {
    /** The most that an app accepts. */
    private static final int MAX_THREADS = 1024;

    public int lowest() {
        return Collections.min(values);
    }

    public int highest() {
        return Collections.max(values);
    }

    /** The highest that is within a limit, or else the lowest. */
    public int highestWithin(int limit) {
        return values.stream()
                .filter(value -> value <= limit)
                .max(Integer::compare)
                .orElseGet(this::lowest);
    }

    /** As it would be typed, for the help. */
    @Override
    public String toString() {
        return values.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    private static int parse(String text, int highest) {
        try {
            int value = Integer.parseInt(text.strip());
            if (value >= 1 && value <= highest) {
                return value;
            }
        } catch (NumberFormatException notANumber) {
            // It gets the same advice as a number out of range.
        }
        throw new TypeConversionException("'" + text + "' is not a whole number from 1 to " + highest + ".");
    }

    public static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return parse(text, Integer.MAX_VALUE);
        }
    }

    public static final class Threads implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return parse(text, MAX_THREADS);
        }
    }

    /** Picocli's own splitting would let a lone or trailing comma pass. */
    public static final class ThreadList implements ITypeConverter<Counts> {
        @Override
        public Counts convert(String text) {
            if (text.replace(',', ' ').isBlank()) {
                throw new TypeConversionException("the list is empty; give thread counts such as 1,2,4.");
            }
            return new Counts(Arrays.stream(text.split(",", -1))
                    .map(count -> parse(count, MAX_THREADS))
                    .toList());
        }
    }
}
