package dev.heddle.internal.snapshot.frozen;

import dev.heddle.SavedFields;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One saved record whose fields are not those of its class, on its way to becoming one. */
final class Migrating implements SavedFields {
    private final Thawer thawer;
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    Migrating(Thawer thawer, Frozen saved) {
        this.thawer = thawer;
        for (int index = 0; index < saved.parts.length; index++) {
            fields.put(saved.form.fields().get(index).name(), saved.parts[index]);
        }
    }

    Object into(RecordType record) {
        String type = record.type.getName();
        Consumer<SavedFields> migration = thawer.rules().migrationOf(record.type);
        if (migration != null) {
            Unfit.blaming(() -> "the migration of " + type, () -> {
                migration.accept(this);
                return this;
            });
        }
        Object[] values = new Object[record.form.fields().size()];
        for (int index = 0; index < values.length; index++) {
            String name = record.form.fields().get(index).name();
            if (has(name)) {
                // What a migration has set is not frozen, so the thawer only checks its type.
                values[index] = thawer.thawField(fields.remove(name), record, index);
                try {
                    ExpectedType.check(values[index], record.typeOf(index));
                } catch (Unfit unfit) {
                    throw unfit.in(record.nameOf(index));
                }
            } else {
                values[index] = Types.defaultOf(Types.erasure(record.typeOf(index)));
                thawer.report(
                        "The field '" + name + "' of " + type + " is new, and took the default " + values[index] + ".");
            }
        }
        for (String name : fields.keySet()) {
            thawer.report("The saved field '" + name + "' is no longer in " + type
                    + ", and was dropped. If it was renamed, add a migration.");
        }
        return record.build(values);
    }

    @Override
    public boolean has(String name) {
        return fields.containsKey(name);
    }

    @Override
    public boolean has(String name, Class<?> type) {
        try {
            return find(name, type) != null;
        } catch (Unfit ofAnotherType) {
            return false;
        }
    }

    @Override
    public <T> T get(String name, Class<T> type) {
        Object value;
        try {
            value = find(name, type);
        } catch (Unfit unfit) {
            throw new IllegalArgumentException("In the field '" + name + "', " + unfit.explain(), unfit);
        }
        if (value == null) {
            throw new IllegalArgumentException("The field '" + name + "' is "
                    + (has(name) ? "null" : "not among " + fields.keySet()) + ". Ask has(name, type) first.");
        }
        @SuppressWarnings("unchecked") // Checked, though against the box of a primitive type.
        T typed = (T) value;
        return typed;
    }

    private @Nullable Object find(String name, Class<?> type) {
        Object value = fields.get(name);
        if (type == SavedFields.class && value instanceof Frozen record && record.form.kind() == Form.Kind.RECORD) {
            return new Migrating(thawer, record);
        }
        return thawer.thaw(value, Types.boxed(type));
    }

    @Override
    public SavedFields set(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    @Override
    public SavedFields rename(String name, String newName) {
        if (has(name)) {
            fields.put(newName, fields.remove(name));
        }
        return this;
    }

    @Override
    public SavedFields remove(String name) {
        fields.remove(name);
        return this;
    }
}
