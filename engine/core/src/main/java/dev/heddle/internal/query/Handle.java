package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.Copies;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A query's access to one component type. Each class of store gets its own copy of {@link HandleTemplate}. */
abstract class Handle<T> implements Write<T> {

    private static final Copies COPIES = new Copies(MethodHandles.lookup(), HandleTemplate.class);
    private static final ClassCache<Constructor<?>> FOR_SYSTEMS = new ClassCache<>(COPIES::constructorOfNew);

    /** Separate copies, so that following moved entities stays out of the code compiled for ordinary systems. */
    private static final ClassCache<Constructor<?>> FOR_DIRECT_ACCESS = new ClassCache<>(COPIES::constructorOfNew);

    final TableQuery query;
    final ComponentType type;
    final int id;
    final boolean writable;

    /**
     * The keys of the rows that may be read: the usual one, and a second during its query's parallel loop. See
     * {@link Pass}.
     */
    long readKey;

    long otherReadKey;
    long writeKey;

    Handle(TableQuery query, ComponentType type, boolean writable) {
        this.query = query;
        this.type = type;
        this.writable = writable;
        id = type.id;
        // The world's queries keep these keys for good. Under direct access only a parallel loop's own rows are not
        // tracked.
        setKeys(query.level, query.isDirect() ? query : null);
    }

    @SuppressWarnings("unchecked") // The caller took the type from a Class<T>.
    static <T> Handle<T> create(TableQuery query, ComponentType type, boolean writable) {
        ClassCache<Constructor<?>> copies = query.isDirect() ? FOR_DIRECT_ACCESS : FOR_SYSTEMS;
        return (Handle<T>) Copies.instantiate(copies.get(type.layout.storeClass()), query, type, writable);
    }

    /** The class of store that a copy was defined for. The template itself serves all. */
    static Class<? extends Store> storeClass(@Nullable Class<?> classData) {
        return classData == null ? Store.class : classData.asSubclass(Store.class);
    }

    final void setKeys(long level, @Nullable TableQuery looping) {
        boolean ownRowsOnly = looping != null && looping.terms().writes(type);
        readKey = ownRowsOnly || looping == query ? level + Pass.OWN : level;
        otherReadKey = ownRowsOnly ? Pass.NOBODY : level;
        writeKey = !writable ? Pass.NOBODY : looping != null ? level + Pass.OWN : level;
    }

    /** Like {@link #get}, but it refuses the row as a write would. */
    abstract T getToReplace(Row row);

    /** Whether a row that this handle did not admit only needs its entity found. */
    final boolean mayFollow(long pass, boolean writes) {
        return Pass.hasAny(pass, Pass.TRACKED) && Pass.isLive(query.level, pass) && (writable || !writes);
    }

    @Override
    public final <A> Column<A> column(String field, Class<A> arrayType) {
        return declareColumn(field, arrayType, false);
    }

    @Override
    public final <A> Column<A> writableColumn(String field, Class<A> arrayType) {
        if (!writable) {
            throw readOnly();
        }
        return declareColumn(field, arrayType, true);
    }

    private <A> Column<A> declareColumn(String field, Class<A> arrayType, boolean writes) {
        query.requireDeclaring();
        requireNonNull(field, "The field is null.");
        requireNonNull(arrayType, "The array type is null.");
        return new FieldColumn<>(this, type.layout.slotOf(field, arrayType), arrayType, writes);
    }

    /** Says why a row or batch did not pass this handle's check. */
    final IllegalStateException refusal(TableQuery rowQuery, long pass, boolean writes) {
        if (rowQuery != query) {
            return new IllegalStateException(
                    "The handle for " + type + " was given a row or batch of another query. Use"
                            + " the handle that its own query returned, or look the entity up with get(entity).");
        }
        if (writes && !writable) {
            return readOnly();
        }
        if (Pass.isLive(query.level, pass)) {
            query.scope().requireSafeOnOtherRow(type, writes);
        }
        return query.stale(pass);
    }

    final NoSuchElementException absent(Table table, int row) {
        return new NoSuchElementException(Entity.fromBits(table.idAt(row)) + " has no " + type
                + ". Ask has(...) first, or require the component.");
    }

    private IllegalStateException readOnly() {
        return new IllegalStateException(type + " was declared with read. Declare it with write to change it.");
    }
}
