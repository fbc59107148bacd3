package dev.heddle.internal.persist.format;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the frozen values of one block. A form or a composite that comes again is written as its number. */
final class ValueWriter {
    private final Encoder out;
    private final Map<Form, Integer> forms = new HashMap<>();

    /** Spares hashing a record's fields for each of its values. */
    private final IdentityHashMap<Form, Integer> formsByIdentity = new IdentityHashMap<>();

    private final IdentityHashMap<Frozen, Integer> finished = new IdentityHashMap<>();

    ValueWriter(Encoder out) {
        this.out = out;
    }

    void form(Form form) throws IOException {
        Integer known = formsByIdentity.computeIfAbsent(form, forms::get);
        out.count(known == null ? 0 : known);
        if (known != null) {
            return;
        }
        forms.put(form, forms.size() + 1);
        out.tag(Tags.KINDS.indexOf(form.kind()));
        out.string(form.type());
        if (form.kind() == Form.Kind.RECORD) {
            out.list(form.fields(), field -> {
                out.string(field.name());
                out.string(field.type());
            });
        }
    }

    /** It recurses, since no frozen value is higher than {@link Frozen#MAX_HEIGHT}. */
    void value(@Nullable Object value) throws IOException {
        if (!(value instanceof Frozen frozen)) {
            leaf(value);
            return;
        }
        Integer known = finished.get(frozen);
        if (known != null) {
            out.tag(Tags.SHARED);
            out.count(known);
            return;
        }
        out.tag(Tags.COMPOSITE);
        form(frozen.form);
        if (frozen.form.kind() == Form.Kind.PRIMITIVES) {
            out.array(requireNonNull(frozen.parts[0]));
        } else {
            out.count(frozen.parts.length);
            for (Object part : frozen.parts) {
                value(part);
            }
        }
        finished.put(frozen, finished.size() + 1);
    }

    private void leaf(@Nullable Object value) throws IOException {
        if (value == null) {
            out.tag(Tags.NULL);
        } else if (value instanceof String text) {
            out.tag(Tags.STRING);
            out.string(text);
        } else if (value instanceof Boolean flag) {
            out.tag(Tags.BOOLEAN);
            out.flag(flag);
        } else if (value instanceof Byte number) {
            tagged(Tags.BYTE, Byte.BYTES).put(number);
        } else if (value instanceof Short number) {
            tagged(Tags.SHORT, Short.BYTES).putShort(number);
        } else if (value instanceof Character unit) {
            tagged(Tags.CHAR, Character.BYTES).putChar(unit);
        } else if (value instanceof Integer number) {
            tagged(Tags.INT, Integer.BYTES).putInt(number);
        } else if (value instanceof Long number) {
            tagged(Tags.LONG, Long.BYTES).putLong(number);
        } else if (value instanceof Float number) {
            tagged(Tags.FLOAT, Float.BYTES).putFloat(number);
        } else if (value instanceof Double number) {
            tagged(Tags.DOUBLE, Double.BYTES).putDouble(number);
        } else {
            tagged(Tags.ENTITY, Long.BYTES).putLong(((Entity) value).bits());
        }
    }

    private ByteBuffer tagged(int tag, int bytes) throws IOException {
        out.tag(tag);
        return out.room(bytes);
    }
}
