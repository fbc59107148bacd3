package dev.heddle.experiment;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the parameters for a {@link Sweep}. Fields that it is not told to vary keep their values from a base record.
 * It is immutable, so any thread may use it.
 *
 * <p>Its methods throw {@link IllegalArgumentException} for a field that is unknown or varied already, a value that the
 * field or the record's constructor cannot take, and a design of no points or over 1,000,000.
 *
 * @param <P> the parameters
 */
public final class Design<P extends Record> {
    /** A varied column. A range has no levels. The function maps a number from 0 up to 1 to a value. */
    private record Factor(int column, List<Object> levels, DoubleFunction<Object> at) {}

    private static final int MOST_POINTS = 1_000_000;

    private final P base;
    private final Columns<P> columns;
    private final List<Factor> factors;

    private Design(P base, Columns<P> columns, List<Factor> factors) {
        this.base = base;
        this.columns = columns;
        this.factors = factors;
    }

    /** A design that varies nothing yet. */
    public static <P extends Record> Design<P> from(P base) {
        return new Design<>(base, Columns.like(base), List.of());
    }

    /**
     * Varies a field over some values, which may also be given as one array or collection. A nested record's field is
     * named as {@code "prey.speed"} is.
     */
    public Design<P> values(String field, Object... values) {
        if (values.length == 1 && values[0] instanceof Collection<?> all) {
            return values(field, all.toArray());
        }
        if (values.length == 1 && values[0] != null && values[0].getClass().isArray()) {
            return values(
                    field,
                    IntStream.range(0, Array.getLength(values[0]))
                            .mapToObj(i -> Array.get(values[0], i))
                            .toArray());
        }
        int column = columnOf(field);
        if (values.length == 0) {
            throw new IllegalArgumentException(field + " has no values to take. Give at least one.");
        }
        List<Object> levels =
                List.of(values).stream().map(value -> fitted(column, value)).toList();
        return with(new Factor(column, levels, share -> levels.get((int) (share * levels.size()))));
    }

    /** Varies a number evenly between two bounds. A whole number can take both of them. */
    public Design<P> range(String field, double least, double most) {
        int column = columnOf(field);
        if (!(least <= most) || !Double.isFinite(most - least)) {
            throw new IllegalArgumentException("The range of " + field + " runs from " + least + " to " + most
                    + ". Give finite bounds, the lower first.");
        }
        var unusedLeast = fitted(column, least);
        var unusedMost = fitted(column, most);
        boolean isWhole = Numbers.isWhole(columns.all.get(column).type());
        return with(new Factor(
                column,
                List.of(),
                share -> fitted(
                        column,
                        Math.min(
                                most,
                                isWhole
                                        ? least + Math.floor(share * (most - least + 1))
                                        : least + share * (most - least)))));
    }

    /** Every combination of the values. The last field changes fastest. It cannot have a range. */
    public List<P> grid() {
        double count = 1;
        for (Factor factor : factors) {
            if (factor.levels.isEmpty()) {
                throw new IllegalArgumentException(columns.names().get(factor.column)
                        + " has a range, which a grid cannot cover. List its values, or use latinHypercube or sobol.");
            }
            count *= factor.levels.size();
        }
        return IntStream.range(0, checked((long) count))
                .mapToObj(point -> {
                    double[] shares = new double[factors.size()];
                    for (int factor = shares.length - 1, rest = point; factor >= 0; factor--) {
                        int levels = factors.get(factor).levels.size();
                        shares[factor] = (rest % levels + 0.5) / levels;
                        rest /= levels;
                    }
                    return at(shares);
                })
                .toList();
    }

    /** Random points, of which exactly one falls in each of as many equal parts of every field's range. */
    public List<P> latinHypercube(int points, long seed) {
        Well19937c random = new Well19937c(seed);
        double[][] shares = new double[checked(points)][factors.size()];
        for (int factor = 0; factor < factors.size(); factor++) {
            int[] parts = MathArrays.natural(points);
            MathArrays.shuffle(parts, random);
            for (int point = 0; point < points; point++) {
                shares[point][factor] = Math.min(Math.nextDown(1.0), (parts[point] + random.nextDouble()) / points);
            }
        }
        return Stream.of(shares).map(this::at).toList();
    }

    /** The first points of Sobol's sequence, which cover the ranges most evenly if their number is a power of two. */
    public List<P> sobol(int points) {
        SobolSequenceGenerator sequence = new SobolSequenceGenerator(Math.max(1, factors.size()));
        return Stream.generate(sequence::nextVector)
                .limit(checked(points))
                .map(this::at)
                .toList();
    }

    private static int checked(long points) {
        if (points < 1 || points > MOST_POINTS) {
            throw new IllegalArgumentException(
                    "The design would have " + points + " points. Give it from 1 to " + MOST_POINTS + ".");
        }
        return (int) points;
    }

    private P at(double[] shares) {
        List<@Nullable Object> values = columns.valuesOf(base);
        for (int factor = 0; factor < factors.size(); factor++) {
            values.set(factors.get(factor).column, factors.get(factor).at.apply(shares[factor]));
        }
        return columns.make(values.iterator());
    }

    private Design<P> with(Factor more) {
        return new Design<>(
                base, columns, Stream.concat(factors.stream(), Stream.of(more)).toList());
    }

    private int columnOf(String field) {
        int column = columns.names().indexOf(requireNonNull(field, "The field is null."));
        if (column < 0) {
            throw new IllegalArgumentException(base.getClass().getSimpleName() + " has no field " + field
                    + ". Give one of " + String.join(", ", columns.names()) + ".");
        }
        if (factors.stream().anyMatch(factor -> factor.column == column)) {
            throw new IllegalArgumentException(field + " is varied already. Name each field once.");
        }
        return column;
    }

    private Object fitted(int place, Object value) {
        Columns.Column column = columns.all.get(place);
        if (column.type().isInstance(value)) {
            return value;
        }
        String refusal = column.name() + " cannot be " + value + ": ";
        if (!(value instanceof Number number
                && Double.isFinite(number.doubleValue())
                && Number.class.isAssignableFrom(column.type()))) {
            throw new IllegalArgumentException(
                    refusal + "give a value of the type " + column.type().getSimpleName() + ".");
        }
        try {
            return Numbers.convert(new BigDecimal(value.toString()), column.type());
        } catch (IllegalArgumentException unfit) {
            throw new IllegalArgumentException(refusal + unfit.getMessage(), unfit);
        }
    }
}
