package dev.heddle.host.export;

import static java.util.Objects.requireNonNull;

import dev.heddle.host.internal.Names;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Ties a node's property to a field of an {@link Export}'s record. It is an immutable description, which any thread may
 * use: each setting returns a copy. What does not fit together fails the app's {@code build()}.
 */
public final class Property {
    record Converter(Class<?> from, Object defaultValue, UnaryOperator<Object> function) {}

    final String name;
    final String field;
    final @Nullable Converter converter;
    final @Nullable String description;
    final @Nullable Hint hint;
    final @Nullable String hintText;

    private Property(
            String name,
            String field,
            @Nullable Converter converter,
            @Nullable String description,
            @Nullable Hint hint,
            @Nullable String hintText) {
        this.name = name;
        this.field = field;
        this.converter = converter;
        this.description = description;
        this.hint = hint;
        this.hintText = hintText;
    }

    /**
     * A property that fills the field of the same name.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    public static Property named(String name) {
        return new Property(Names.require(name, "a property"), name, null, null, null, null);
    }

    /** A copy that fills a field of another name. */
    public Property withField(String newField) {
        return new Property(
                name, requireNonNull(newField, "The field is null."), converter, description, hint, hintText);
    }

    /**
     * A copy whose values are authored as another type or in another unit. The field's default is then the converted
     * default, whatever the export's record says.
     *
     * @param defaultValue the value of an untouched node, before the conversion
     * @param function gives the field's value, or a number that fits it, on the thread that builds or drives the app
     */
    public <A> Property withConverter(Class<A> authoredAs, A defaultValue, Function<? super A, ?> function) {
        requireNonNull(defaultValue, "The default is null.");
        requireNonNull(function, "The converter is null.");
        Class<A> from = Values.boxOf(authoredAs);
        return new Property(
                name,
                field,
                new Converter(from, defaultValue, value -> function.apply(from.cast(value))),
                description,
                hint,
                hintText);
    }

    /** A copy with a description for an editor. */
    public Property withDescription(String newDescription) {
        return new Property(
                name, field, converter, requireNonNull(newDescription, "The description is null."), hint, hintText);
    }

    /** A copy with a hint for an editor. */
    public Property withHint(Hint newHint) {
        return new Property(
                name, field, converter, description, requireNonNull(newHint, "The hint is null."), hintText);
    }

    /** A copy with the details of its hint, which it must have too. */
    public Property withHintText(String newHintText) {
        return new Property(
                name, field, converter, description, hint, requireNonNull(newHintText, "The hint text is null."));
    }
}
