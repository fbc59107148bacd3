package dev.heddle.host.export;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;

/**
 * A record component's default, and the fields of it that a node's properties may set. It is an immutable description,
 * which any thread may use: each setting returns a copy.
 */
public final class Export {
    final Record defaults;
    final List<Property> properties;

    private Export(Record defaults, List<Property> properties) {
        this.defaults = defaults;
        this.properties = properties;
    }

    /**
     * A component with this default and no properties yet, as a marker has. All entities share the objects that the
     * default holds.
     */
    public static Export of(Record defaults) {
        return new Export(requireNonNull(defaults, "The default is null."), List.of());
    }

    /** A copy that also exports a field. */
    public Export with(Property property) {
        requireNonNull(property, "The property is null.");
        return new Export(
                defaults,
                Stream.concat(properties.stream(), Stream.of(property)).toList());
    }

    /** A copy that also exports, under its own name, each field that has no property yet. */
    public Export withAllFields() {
        Export all = this;
        for (RecordComponent field : defaults.getClass().getRecordComponents()) {
            if (properties.stream().noneMatch(property -> property.field.equals(field.getName()))) {
                all = all.with(Property.named(field.getName()));
            }
        }
        return all;
    }
}
