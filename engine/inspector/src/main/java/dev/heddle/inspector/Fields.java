package dev.heddle.inspector;

import dev.heddle.Entity;
import dev.heddle.hierarchy.Children;
import dev.heddle.time.Time;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Flattens a value into the lines that the page shows, each with a dotted path. The work is bounded, whatever the
 * value's size.
 */
final class Fields {
    /** @param entity the id that it links to, or nothing */
    record Line(String path, String text, String entity, boolean isEditable, List<String> choices) {
        Map<String, Object> toJson() {
            return Map.of("path", path, "text", text, "entity", entity, "isEditable", isEditable, "choices", choices);
        }
    }

    private static final int MOST_ELEMENTS = 20;
    private static final int DEEPEST = 5;
    private static final int LONGEST_TEXT = 200;

    private final List<Line> lines = new ArrayList<>();
    private final int mostLines;

    private Fields(int mostLines) {
        this.mostLines = mostLines;
    }

    static List<Line> of(Object value, int mostLines) {
        Fields fields = new Fields(mostLines);
        try {
            fields.add("", value, value.getClass(), value instanceof Record, 0);
        } catch (RuntimeException | StackOverflowError thrown) {
            fields.note("", "cannot be read: " + thrown);
        }
        return fields.lines;
    }

    /** @param isInRecords whether only records lead here, so that a changed copy can be made */
    private void add(String path, @Nullable Object value, Class<?> declared, boolean isInRecords, int depth) {
        if (lines.size() >= mostLines || depth > DEEPEST) {
            if (lines.size() <= mostLines) {
                note(path, "\u2026");
            }
        } else if (value instanceof Entity entity) {
            lines.add(new Line(path, entity.toString(), String.valueOf(entity.bits()), false, List.of()));
        } else if (value instanceof Time time) {
            note("frame", String.valueOf(time.frame()));
            note("steps", String.valueOf(time.steps()));
            note("elapsed", time.virtualElapsed().toMillis() / 1e3 + " s");
        } else if (value instanceof Optional<?> optional) {
            add(path, optional.orElse(null), Object.class, false, depth + 1);
        } else if (value instanceof Map<?, ?> map) {
            addElements(path, map.entrySet().iterator(), depth);
        } else if (value instanceof Collection<?> || value instanceof Children) {
            addElements(path, ((Iterable<?>) value).iterator(), depth);
        } else if (value != null && value.getClass().isArray()) {
            addElements(
                    path,
                    IntStream.range(0, Math.min(MOST_ELEMENTS + 1, Array.getLength(value)))
                            .mapToObj(i -> Array.get(value, i))
                            .iterator(),
                    depth);
        } else if (value != null && !Property.of(value.getClass()).isEmpty()) {
            for (Property property : Property.of(value.getClass())) {
                add(
                        path.isEmpty() ? property.name() : path + "." + property.name(),
                        property.read(value),
                        property.type(),
                        isInRecords && value instanceof Record && declared == value.getClass(),
                        depth + 1);
            }
        } else if (depth > 0
                || !(value instanceof Record record && record.getClass().getRecordComponents().length == 0)) {
            String text = textOf(value);
            boolean isEditable = isInRecords && Leaves.isLeaf(declared) && text.length() <= LONGEST_TEXT;
            lines.add(new Line(
                    path,
                    text,
                    "",
                    isEditable,
                    isEditable
                            ? Leaves.choicesOf(declared).stream()
                                    .map(Leaves::nameOf)
                                    .toList()
                            : List.of()));
        }
    }

    private void addElements(String path, Iterator<?> elements, int depth) {
        if (!elements.hasNext()) {
            note(path, "empty");
        }
        for (int i = 0; elements.hasNext() && i < MOST_ELEMENTS; i++) {
            Object element = elements.next();
            if (element instanceof Map.Entry<?, ?> entry) {
                add(path + "[" + textOf(entry.getKey()) + "]", entry.getValue(), Object.class, false, depth + 1);
            } else {
                add(path + "[" + i + "]", element, Object.class, false, depth + 1);
            }
        }
        if (elements.hasNext() && lines.size() <= mostLines) {
            note(path, "\u2026");
        }
    }

    private void note(String path, String text) {
        lines.add(new Line(path, text, "", false, List.of()));
    }

    private static String textOf(@Nullable Object value) {
        String text = value instanceof CharSequence letters
                ? letters.subSequence(0, Math.min(letters.length(), LONGEST_TEXT + 1))
                        .toString()
                : value == null ? "null" : String.valueOf(Leaves.nameOf(value));
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "\u2026" : text;
    }
}
