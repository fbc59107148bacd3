package dev.heddle.experiment;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads a sheet's numbers. Whether a point or a comma is the decimal mark follows from the cells that can be read in
 * only one way.
 */
final class Numbers {
    private static final Pattern WITH_POINT = notation(",", "\\.");
    private static final Pattern WITH_COMMA = notation("\\.", ",");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[+-]?inf(inity)?");

    /** No double needs as many characters, and a longer cell would be slow to refuse. */
    private static final int LONGEST = 400;

    private final Sheet sheet;
    private boolean showsPoint;
    private boolean showsComma;

    Numbers(Sheet sheet, List<Integer> columns) throws IOException {
        this.sheet = sheet;
        sheet.forEachRow(row -> {
            for (int column : columns) {
                String text = row.cell(column);
                boolean withPoint = fits(WITH_POINT, text);
                boolean withComma = fits(WITH_COMMA, text);
                showsPoint |= withPoint && !withComma;
                showsComma |= withComma && !withPoint;
            }
        });
    }

    static boolean isNumber(String text) {
        return fits(WITH_POINT, text) || fits(WITH_COMMA, text);
    }

    private static Pattern notation(String groupMark, String decimalMark) {
        return Pattern.compile("[+\\u2212-]?(?=" + decimalMark + "?\\d)([1-9]\\d{0,2}([" + groupMark
                + "\\h'\\u2019]\\d{3})++|\\d*+)(" + decimalMark + "\\d*+)?([eE][+-]?\\d{1,3})?");
    }

    private static boolean fits(Pattern notation, String text) {
        return text.length() <= LONGEST && notation.matcher(text).matches();
    }

    static boolean isWhole(Class<?> type) {
        return type != Double.class && type != Float.class;
    }

    /** A cell as a number of a boxed type. */
    Number read(Sheet.Line row, int column, Class<?> type) throws IOException {
        String text = row.cell(column);
        if (!isWhole(type) && NOT_FINITE.matcher(text).matches()) {
            double value = text.equalsIgnoreCase("nan")
                    ? Double.NaN
                    : text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return type == Float.class ? (Number) (float) value : (Number) value;
        }
        boolean withPoint = fits(WITH_POINT, text);
        boolean withComma = fits(WITH_COMMA, text);
        if (!withPoint && !withComma) {
            throw sheet.error(
                    row,
                    column,
                    (text.isEmpty() ? "the cell is empty" : "'" + text + "' is not a number")
                            + ". Give one such as 12 or 0.5, with no unit or percent sign.");
        }
        if (withPoint && withComma && (text.contains(".") || text.contains(","))) {
            withPoint = !showsComma;
            boolean isFraction = text.contains(".") == withPoint;
            boolean isSettled = showsComma
                    ? !showsPoint && (isFraction || !sheet.hasCommasOrOneColumn)
                    : showsPoint || (sheet.hasCommasOrOneColumn && (isFraction || isWhole(type)));
            if (!isSettled || (isFraction && isWhole(type))) {
                throw sheet.error(
                        row,
                        column,
                        "'" + text + "' could be a fraction or a number in the thousands. Write " + text
                                + "0 for the one, or " + text.replaceAll("[.,]", "") + " for the other.");
            }
        }
        String plain = text.replace('\u2212', '-')
                .replaceAll(withPoint ? "[,\\h'\\u2019]" : "[.\\h'\\u2019]", "")
                .replace(',', '.');
        try {
            return convert(new BigDecimal(plain), type);
        } catch (IllegalArgumentException unfit) {
            throw sheet.error(row, column, String.valueOf(unfit.getMessage()));
        }
    }

    /** Throws {@link IllegalArgumentException} unless the boxed type can hold the value. */
    static Number convert(BigDecimal value, Class<?> type) {
        try {
            Number number = switch (type.getSimpleName()) {
                case "Byte" -> (Number) value.byteValueExact();
                case "Short" -> (Number) value.shortValueExact();
                case "Integer" -> (Number) value.intValueExact();
                case "Long" -> (Number) value.longValueExact();
                case "Float" -> (Number) Float.parseFloat(value.toString());
                default -> (Number) Double.parseDouble(value.toString());
            };
            if (Double.isInfinite(number.doubleValue())) {
                throw new ArithmeticException("Overflow");
            }
            return number;
        } catch (ArithmeticException unfit) {
            throw new IllegalArgumentException(
                    value
                            + (isWhole(type) && value.stripTrailingZeros().scale() > 0
                                    ? " is not a whole number. Round it."
                                    : " is out of the range of the type " + type.getSimpleName()
                                            + ". Give a smaller number."),
                    unfit);
        }
    }
}
