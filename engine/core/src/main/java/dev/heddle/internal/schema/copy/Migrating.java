package dev.heddle.internal.schema.copy;

import static java.util.Objects.requireNonNull;

import dev.heddle.SavedFields;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One saved record while the splits and migrations of its type edit its fields. */
final class Migrating implements SavedFields {
    final Frozen saved;
    private final Thawer thawer;
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    private boolean isEdited;

    Migrating(Thawer thawer, Frozen saved) {
        this.thawer = thawer;
        this.saved = saved;
        for (int index = 0; index < saved.parts.length; index++) {
            fields.put(saved.form.fields().get(index).name(), saved.parts[index]);
        }
    }

    /** Runs splits, and passes on the new components. Returns what is left of the saved one, or null if nothing is. */
    @Nullable
    Object split(List<Function<SavedFields, List<?>>> splits, Consumer<Object> newComponents) {
        for (Function<SavedFields, List<?>> split : splits) {
            List<?> components = ValueException.blaming(
                    () -> "the split of " + saved.form.type(),
                    () -> List.copyOf(requireNonNull(split.apply(this), "It returned null.")));
            boolean isKept = false;
            for (Object component : components) {
                if (component == this) {
                    isKept = true;
                } else if (component instanceof SavedFields) {
                    throw new ValueException("the split of " + saved.form.type()
                            + " returned the fields of another record. Build a component from them");
                } else {
                    newComponents.accept(component);
                }
            }
            if (!isKept) {
                return null;
            }
        }
        return isEdited ? this : saved;
    }

    Object into(RecordType record) {
        String type = record.type.getName();
        List<Form.Field> present = Form.ofRecord(record.type).fields();
        Consumer<SavedFields> migration = thawer.rules().migrationOf(record.type);
        if (migration != null && !saved.form.fields().equals(present)) {
            ValueException.blaming(() -> "the migration of " + type, () -> {
                migration.accept(this);
                return this;
            });
        }
        Object[] values = new Object[present.size()];
        for (int index = 0; index < values.length; index++) {
            String name = present.get(index).name();
            if (has(name)) {
                // What a migration has set is not frozen, so the thawer only checks its type.
                values[index] = thawer.thawField(fields.remove(name), record, index);
                try {
                    ExpectedType.check(values[index], record.typeOf(index), thawer.checked);
                } catch (ValueException refusal) {
                    throw refusal.in(record.nameOf(index));
                }
            } else {
                values[index] = Types.defaultOf(Types.erasure(record.typeOf(index)));
                thawer.report(
                        "The field '" + name + "' of " + type + " is new, and took the default " + values[index] + ".");
            }
        }
        // That a field has gone along with its type is no news.
        saved.form.fields().stream()
                .filter(field -> thawer.rules().isDiscarded(field.type()))
                .forEach(field -> fields.remove(field.name()));
        for (String name : fields.keySet()) {
            thawer.report("The saved field '" + name + "' is no longer in " + type
                    + ", and was dropped. If it was renamed, add a migration.");
        }
        return thawer.construct(record, values, saved);
    }

    @Override
    public boolean has(String name) {
        return fields.containsKey(name);
    }

    @Override
    public boolean has(String name, Class<?> type) {
        try {
            return find(name, type) != null;
        } catch (ValueException ofAnotherType) {
            return false;
        }
    }

    @Override
    public <T> T get(String name, Class<T> type) {
        Object value;
        try {
            value = find(name, type);
        } catch (ValueException refusal) {
            throw new IllegalArgumentException("In the field '" + name + "', " + refusal.explain(), refusal);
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
        return type == SavedFields.class && value instanceof Migrating ? value : thawer.thaw(value, Types.boxed(type));
    }

    @Override
    public SavedFields set(String name, @Nullable Object value) {
        isEdited = true;
        fields.put(name, value);
        return this;
    }

    @Override
    public SavedFields rename(String name, String newName) {
        return has(name) ? set(newName, fields.remove(name)) : this;
    }

    @Override
    public SavedFields remove(String name) {
        isEdited |= has(name);
        fields.remove(name);
        return this;
    }
}
