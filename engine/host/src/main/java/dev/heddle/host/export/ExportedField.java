package dev.heddle.host.export;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A property that has found its field: the one at an index of a record, of a boxed type and with a default of its own.
 */
record ExportedField(
        Property property,
        int index,
        Class<?> fieldType,
        @Nullable Object fieldDefault) implements PropertyInfo {
    /** The field's value for an authored one. Throws if it does not fit, or the converter does. */
    Object valueOf(Object authored) {
        Property.Converter converter = property.converter;
        return Values.fit(
                converter == null ? authored : converter.function().apply(Values.fit(authored, converter.from())),
                fieldType);
    }

    @Override
    public String name() {
        return property.name;
    }

    @Override
    public Class<?> type() {
        return property.converter == null ? fieldType : property.converter.from();
    }

    @Override
    public @Nullable Object defaultValue() {
        return property.converter == null ? fieldDefault : property.converter.defaultValue();
    }

    @Override
    public Optional<String> description() {
        return Optional.ofNullable(property.description);
    }

    @Override
    public Optional<Hint> hint() {
        return Optional.ofNullable(property.hint);
    }

    @Override
    public Optional<String> hintText() {
        return Optional.ofNullable(property.hintText);
    }

    @Override
    public String toString() {
        return type().getSimpleName() + " " + name() + " = " + defaultValue();
    }
}
