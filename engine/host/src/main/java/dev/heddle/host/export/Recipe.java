package dev.heddle.host.export;

import dev.heddle.host.internal.Log;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An export that has been checked against its record, and makes that component from a node. */
final class Recipe {
    private final Class<? extends Record> type;
    private final List<ExportedField> fields = new ArrayList<>();
    private final @Nullable Object[] defaults;
    private final Function<@Nullable Object[], Record> constructor;

    private Recipe(Export export) {
        type = export.defaults.getClass();
        boolean isMarker = type.getRecordComponents().length == 0;
        defaults = RecordParts.valuesOf(export.defaults);
        constructor = isMarker ? values -> export.defaults : RecordParts.constructorOf(type);
        export.properties.forEach(this::add);
        Record unused = defaultValue();
    }

    /** The recipes of a node type's components. Throws {@link IllegalStateException} for any that is wrong. */
    static List<Recipe> allOf(NodeType nodeType) {
        Map<Class<?>, Recipe> recipes = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        for (Export export : nodeType.exports) {
            try {
                Recipe recipe = new Recipe(export);
                require(recipes.put(recipe.type, recipe) == null, "it is given twice. Remove one");
                for (Property property : export.properties) {
                    require(
                            names.add(property.name),
                            "the property name '" + property.name + "' is used twice. Rename one, with withField");
                }
            } catch (RuntimeException wrong) {
                throw new IllegalStateException(
                        "The node type '" + nodeType.name() + "' cannot export "
                                + export.defaults.getClass().getSimpleName() + ": " + wrong.getMessage() + ".",
                        wrong);
            }
        }
        return List.copyOf(recipes.values());
    }

    private void add(Property property) {
        RecordComponent[] components = type.getRecordComponents();
        List<String> names =
                Arrays.stream(components).map(RecordComponent::getName).toList();
        int index = names.indexOf(property.field);
        String subject = "the property '" + property.name + "' ";
        require(
                index >= 0,
                subject + "is for the field '" + property.field + "', which it lacks. Name one of " + names
                        + " in withField");
        require(
                property.hintText == null || property.hint != null,
                subject + "has hint text but no hint. Add withHint");
        for (ExportedField other : fields) {
            require(
                    other.index() != index || other.name().equals(property.name),
                    subject + "and '" + other.name() + "' are both for the field '" + property.field + "'. Remove one");
        }
        ExportedField field =
                new ExportedField(property, index, Values.boxOf(components[index].getType()), defaults[index]);
        fields.add(field);
        if (property.converter != null) {
            try {
                defaults[index] = field.valueOf(property.converter.defaultValue());
            } catch (RuntimeException thrown) {
                throw new IllegalArgumentException(
                        subject + "has a converter that fails on its default: " + thrown, thrown);
            }
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    Class<? extends Record> type() {
        return type;
    }

    List<ExportedField> fields() {
        return fields;
    }

    Record defaultValue() {
        return constructor.apply(defaults);
    }

    /** A scene's mistake costs only the value that is wrong, with a warning. */
    <N> Record make(PropertyHost<N> host, N node) {
        @Nullable Object[] values = defaults.clone();
        for (ExportedField field : fields) {
            Object authored = host.propertyOf(node, field.name());
            try {
                values[field.index()] = authored == null ? values[field.index()] : field.valueOf(authored);
            } catch (RuntimeException wrong) {
                warn(host.pathOf(node), "the property '" + field.name() + "'", wrong);
            }
        }
        try {
            return constructor.apply(values);
        } catch (IllegalArgumentException wrong) {
            warn(host.pathOf(node), "all properties", wrong);
            return defaultValue();
        }
    }

    private void warn(String path, String what, RuntimeException cause) {
        Log.warn("The node " + Log.quote(path) + " gets the default for " + what + " of " + type.getSimpleName()
                + ", because of " + Log.quote(String.valueOf(cause.getMessage()))
                + ". Correct what the node is authored with.");
    }
}
