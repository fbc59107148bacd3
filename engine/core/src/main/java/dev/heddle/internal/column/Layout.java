package dev.heddle.internal.column;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.HiddenClassWriter;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.schema.NotSplittable;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Constructor;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one component type is stored. Layouts are immutable and shared by all worlds. */
public final class Layout {
    private static final ClassCache<Layout> LAYOUTS = new ClassCache<>(Layout::analyse);

    private final Class<?> type;
    private final Class<? extends Store> storeClass;
    private final Supplier<Store> stores;
    private final @Nullable Flattening flattening;
    private final @Nullable String whyByReference;

    private Layout(
            Class<?> type,
            Class<? extends Store> storeClass,
            Supplier<Store> stores,
            @Nullable Flattening flattening,
            @Nullable String whyByReference) {
        this.type = type;
        this.storeClass = storeClass;
        this.stores = stores;
        this.flattening = flattening;
        this.whyByReference = whyByReference;
    }

    /** The layout of a type that {@link Keys#requireComponentType} accepts. */
    public static Layout of(Class<?> type) {
        return LAYOUTS.get(type);
    }

    private static Layout analyse(Class<?> type) {
        if (!type.isRecord()) {
            return byReference(type, "it is not a record");
        }
        if (Keys.isTag(type)) {
            return new Layout(type, TagStore.class, TagStore::new, null, null);
        }
        try {
            Flattening flattening = new Flattening(type);
            Class<? extends SplitStore> storeClass = StoreGenerator.define(type, flattening);
            Constructor<?> constructor = TemplateSpecializer.constructorOf(storeClass);
            return new Layout(
                    type,
                    storeClass,
                    () -> (Store) TemplateSpecializer.instantiate(constructor, flattening),
                    flattening,
                    null);
        } catch (NotSplittable reason) {
            return byReference(type, String.valueOf(reason.getMessage()));
        }
    }

    private static Layout byReference(Class<?> type, String reason) {
        return new Layout(
                type,
                ReferenceStore.class,
                () -> new ReferenceStore(type),
                null,
                "it is stored by reference, because " + reason);
    }

    /** The exact class of this type's stores. */
    public Class<? extends Store> storeClass() {
        return storeClass;
    }

    /** A store with no capacity yet. */
    public Store newStore() {
        return stores.get();
    }

    /** A store with no capacity yet, for objects of any class. */
    public static Store newStoreOfObjects() {
        return new ReferenceStore(Object.class);
    }

    /** Whether the type has no data, so that one store can stand for all tables. */
    public boolean isTag() {
        return storeClass == TagStore.class;
    }

    /** The number of arrays that the type is split into, or 0 if it is not. */
    public int arrays() {
        return flattening == null ? 0 : flattening.elementTypes().size();
    }

    /** Gives another class fields for the arrays of a type that is split. */
    public RecordCode codeIn(HiddenClassWriter owner, String fieldPrefix) {
        return new RecordCode(owner, fieldPrefix, requireNonNull(flattening));
    }

    /** How a type that is split maps onto its arrays, or null for any other. */
    public Shape.@Nullable Group shape() {
        return flattening == null ? null : flattening.shape();
    }

    public Optional<String> whyByReference() {
        return Optional.ofNullable(whyByReference);
    }

    /** The slot of a field's array in a {@link SplitStore}. */
    public int slotOf(String field, Class<?> arrayType) {
        String name = Keys.nameOf(type);
        if (flattening == null) {
            throw new IllegalArgumentException(name + " has no columns: "
                    + whyByReference().orElse("it has no fields") + ". Use get(row) instead.");
        }
        Integer slot = flattening.slotsByPath().get(field);
        if (slot == null) {
            throw new IllegalArgumentException(name + " has no column '" + field + "'. Its columns are "
                    + flattening.slotsByPath().keySet() + ".");
        }
        Class<?> actual = flattening.elementTypes().get(slot).arrayType();
        if (actual != arrayType) {
            throw new IllegalArgumentException(
                    "The column '" + field + "' of " + name + " is a " + actual.getSimpleName() + ", not a "
                            + arrayType.getSimpleName() + ". Pass " + actual.getSimpleName() + ".class.");
        }
        return slot;
    }
}
