package dev.heddle.internal.persist.format;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.frozen.Container;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.schema.frozen.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the frozen values of one block. Only a finished composite has a number, so none can hold itself. */
final class ValueReader {
    private final Decoder in;
    private final List<Form> forms = new ArrayList<>();
    private final List<Frozen> finished = new ArrayList<>();
    private int depth;

    ValueReader(Decoder in) {
        this.in = in;
    }

    List<@Nullable Object> values(int count) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        while (values.size() < count) {
            values.add(value());
        }
        return values;
    }

    Form form() throws IOException {
        int known = in.count();
        if (known > 0) {
            return Decoder.earlier(forms, known);
        }
        Form.Kind kind = in.oneOf(Tags.KINDS);
        String type = in.string();
        List<Form.Field> fields =
                kind == Form.Kind.RECORD ? in.list(() -> new Form.Field(in.string(), in.string())) : List.of();
        ImageCheck.requireDistinct(fields, Form.Field::name, "a record has the field %s twice");
        Damaged.require(kind != Form.Kind.CONTAINER || Container.isKnown(type), "%s is no known container", type);
        Damaged.require(kind != Form.Kind.VIEW || View.named(type) != null, "%s is no known view", type);
        Damaged.require(kind != Form.Kind.PRIMITIVES || Primitive.named(type) != null, "%s is no primitive type", type);
        Form form = new Form(kind, type, fields);
        forms.add(form);
        return form;
    }

    @Nullable
    Object value() throws IOException {
        return switch (in.tag()) {
            case Tags.NULL -> null;
            case Tags.BOOLEAN -> in.flag();
            case Tags.BYTE -> in.need(Byte.BYTES).get();
            case Tags.SHORT -> in.need(Short.BYTES).getShort();
            case Tags.CHAR -> in.need(Character.BYTES).getChar();
            case Tags.INT -> in.need(Integer.BYTES).getInt();
            case Tags.LONG -> in.number();
            case Tags.FLOAT -> in.need(Float.BYTES).getFloat();
            case Tags.DOUBLE -> in.need(Double.BYTES).getDouble();
            case Tags.STRING -> in.string();
            case Tags.ENTITY -> Entity.fromBits(in.number());
            case Tags.COMPOSITE -> composite(form(), in.count());
            case Tags.SHARED -> Decoder.earlier(finished, in.count());
            default -> throw Damaged.because("a value is of no known kind");
        };
    }

    private Frozen composite(Form form, int size) throws IOException {
        if (form.kind() == Form.Kind.PRIMITIVES) {
            return finish(form, new Object[] {in.elements(requireNonNull(Primitive.named(form.type())), size)});
        }
        // This bounds the recursion, whatever the bytes say.
        Damaged.require(depth++ < Frozen.MAX_HEIGHT, "values are nested too deep");
        @Nullable Object[] parts = values(size).toArray();
        depth--;
        return finish(form, parts);
    }

    private Frozen finish(Form form, @Nullable Object[] parts) throws Damaged {
        Damaged.require(fits(form, parts), "a value of %s has the wrong parts", form.type());
        try {
            Frozen value = Frozen.of(form, parts);
            finished.add(value);
            return value;
        } catch (ValueException pastALimit) {
            throw Damaged.because("a value is nested too deep, or has too large a key");
        }
    }

    private static boolean fits(Form form, @Nullable Object[] parts) {
        return switch (form.kind()) {
            case RECORD -> parts.length == form.fields().size();
            case CONSTANT -> parts.length == 1 && parts[0] instanceof String;
            case CODED -> parts.length == 1 && parts[0] != null;
            case VIEW -> parts.length == 1 && parts[0] instanceof Frozen;
            case PRIMITIVES, ARRAY, ENUM_SET -> true;
            case ENUM_MAP -> parts.length % 2 == 0;
            case CONTAINER -> {
                Container container = requireNonNull(form.container());
                yield container == Container.OPTIONAL
                        ? parts.length == 0 || (parts.length == 1 && parts[0] != null)
                        : !container.isMap() || parts.length % 2 == 0;
            }
        };
    }
}
