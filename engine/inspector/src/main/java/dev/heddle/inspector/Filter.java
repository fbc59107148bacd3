package dev.heddle.inspector;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.inspect.Inspect;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What the user has typed to choose entities, such as {@code Prey !Asleep Energy.value < 10}. All its terms must hold.
 */
final class Filter {
    private static final Pattern TERM = Pattern.compile(
            "[\\s,]*(?<not>!)?\\s*(?<type>[\\p{L}\\d_$/]+)(?:\\.(?<path>[\\p{L}\\d_$.]+))?(?:\\s*(?<operator>[<>!=]=|[<>=~])\\s*(?:\"(?<quoted>[^\"]*)\"|(?<plain>\\S*[^\\s,])))?[\\s,]*");

    private static final Map<String, IntPredicate> ORDERS = Map.of(
            "=", order -> order == 0,
            "==", order -> order == 0,
            "!=", order -> order != 0,
            "<", order -> order < 0,
            "<=", order -> order <= 0,
            ">", order -> order > 0,
            ">=", order -> order >= 0);

    private static final int LONGEST = 1_000;

    private final List<BiPredicate<World, Entity>> tests = new ArrayList<>();
    private final List<Predicate<List<Class<?>>>> tableTests = new ArrayList<>();
    private final Set<Class<?>> named = new LinkedHashSet<>();
    private final List<Inspect.TableInfo> tables;

    /** The number of the only table to look in, or -1. */
    private final long onlyTable;

    Filter(World world, Request request) {
        String text = request.text("filter").strip();
        if (text.length() > LONGEST) {
            throw new Refusal("The filter is longer than " + LONGEST + " characters. Shorten it.");
        }
        onlyTable = request.has("table") ? request.number("table") : -1;
        tables = Inspect.tables(world);
        List<Class<?>> types = text.isEmpty() ? List.of() : Types.componentsOf(world);
        Matcher term = TERM.matcher(text);
        for (int at = 0; at < text.length(); at = term.end()) {
            if (!term.region(at, text.length()).lookingAt()) {
                throw new Refusal("The filter cannot be read from '" + text.substring(at)
                        + "' on. Write terms such as Prey, !Asleep or Energy.value < 10.");
            }
            add(term, Types.find(term.group("type"), types));
        }
    }

    private void add(Matcher term, Class<?> type) {
        boolean isWanted = term.group("not") == null;
        if (isWanted) {
            require(type);
        }
        if (term.group("operator") != null) {
            List<Property> chain = Property.along(type, requireNonNullElse(term.group("path"), ""));
            Predicate<Object> test = comparison(
                    chain.isEmpty() ? type : chain.get(chain.size() - 1).type(),
                    term.group("operator"),
                    requireNonNullElse(term.group("quoted"), term.group("plain") == null ? "" : term.group("plain")));
            tests.add((world, entity) -> {
                Object value = Property.read(world.get(entity, type), chain);
                return isWanted == (value != null && test.test(value));
            });
        } else if (term.group("path") != null) {
            throw new Refusal("'" + term.group().strip()
                    + "' names a field but compares it with nothing. Add a comparison, such as > 0.");
        } else {
            tests.add((world, entity) -> isWanted == world.has(entity, type));
            if (!isWanted) {
                tableTests.add(types -> !types.contains(type));
            }
        }
    }

    /** Passes over the tables that lack a type. A sparse type is in no table's list, so it rules out none. */
    void require(Class<?> type) {
        named.add(type);
        if (tables.stream().anyMatch(table -> table.types().contains(type))) {
            tableTests.add(types -> types.contains(type));
        }
    }

    private static Predicate<Object> comparison(Class<?> type, String operator, String literal) {
        if (operator.equals("~") && Leaves.isLeaf(type)) {
            String part = literal.toLowerCase(Locale.ROOT);
            return value -> String.valueOf(value).toLowerCase(Locale.ROOT).contains(part);
        }
        @SuppressWarnings("unchecked") // It has the field's own type, and all that can be typed is comparable.
        Comparable<Object> wanted = (Comparable<Object>) Leaves.parse(type, literal);
        IntPredicate holds = requireNonNull(ORDERS.get(operator));
        return value -> holds.test(Integer.compare(0, wanted.compareTo(value)));
    }

    /** The types that an entity must have, in the order in which they were named. */
    Set<Class<?>> named() {
        return named;
    }

    /** By table: how many rows are worth testing, as it was when the filter was made. */
    int[] candidates() {
        return IntStream.range(0, tables.size())
                .map(table -> (onlyTable < 0 || table == onlyTable)
                                && tableTests.stream()
                                        .allMatch(test ->
                                                test.test(tables.get(table).types()))
                        ? tables.get(table).count()
                        : 0)
                .toArray();
    }

    boolean matches(World world, Entity entity) {
        for (BiPredicate<World, Entity> test : tests) {
            if (!test.test(world, entity)) {
                return false;
            }
        }
        return true;
    }
}
