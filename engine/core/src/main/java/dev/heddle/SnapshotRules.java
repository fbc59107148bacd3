package dev.heddle;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * How an app's types are saved in snapshots and input logs, and how those of earlier versions are loaded. Records,
 * enums, strings, arrays and the usual collections need no rule to be saved.
 *
 * <p>Files name each type by {@link Class#getName()}. The methods are for the thread that uses the builder, and throw
 * {@link IllegalStateException} once the app is built. Codecs and migrations run on the thread that takes, restores,
 * records or replays. Only Heddle implements this interface, so it may gain methods.
 */
public interface SnapshotRules {
    /**
     * Lets files build these types, and those that their fields name. The types of queries, resources, messages,
     * observers, local state and the other rules are declared already.
     */
    SnapshotRules declare(Class<?>... types);

    /**
     * Leaves these types and their subtypes out of snapshots and checksums. After a restore such a component is
     * missing, such a field is null, and such a resource or local state is whatever the app had before.
     *
     * @throws IllegalArgumentException for {@code Object}, a primitive, or a basic value type such as {@code String}
     */
    SnapshotRules declareTransient(Class<?>... types);

    /**
     * Saves a type and its subtypes as a stand-in that can be saved, usually a record. The stand-in may share objects
     * with the original, as they are copied.
     *
     * @param load makes a new object each time
     * @throws IllegalArgumentException if the type has a codec already, built in or not, or is an array or a basic
     *     value type, or if the stand-in is primitive or of the type itself
     */
    <T, S> SnapshotRules addCodec(
            Class<T> type,
            Class<S> savedAs,
            Function<? super T, ? extends S> save,
            Function<? super S, ? extends T> load);

    /**
     * Edits each saved value of a record whose fields then had other names or types than they have now. Several
     * migrations of one type run in the order that they were added, on the values of any earlier version.
     */
    SnapshotRules addMigration(Class<? extends Record> type, Consumer<SavedFields> migration);

    /**
     * Loads what was saved under an earlier name, such as "com.example.Game$Hp", as this type. A type that has that
     * name now can no longer be saved.
     *
     * @throws IllegalArgumentException if the name is blank or another type's former name
     */
    SnapshotRules addFormerName(Class<?> type, String formerName);

    /**
     * Loads an earlier constant of the same enum as this one.
     *
     * @throws IllegalArgumentException if the name is blank, or another constant's present or former name
     */
    SnapshotRules addFormerName(Enum<?> constant, String formerName);

    /**
     * Replaces each saved record component of this name by the components that a function returns for it. The class may
     * be gone. To keep the component, return the fields themselves among the others, edited or not; it is then loaded
     * as usual, migrations included. To remove it, leave them out. The new components take over its change ticks.
     *
     * <p>The function also gets what this version of the program saved under that name, so ask {@link SavedFields#has}
     * first if the class is still in use. Several splits of one name run in the order that they were added, for as long
     * as the component is kept. A restore fails if an entity would get two components of one type.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    SnapshotRules addSplit(String typeName, Function<SavedFields, List<?>> split);

    /**
     * Discards the saved values of a type that the program no longer has, wherever they are. Such a component,
     * resource, message, element or map entry is left out, an {@code Optional} becomes empty, and a field or an element
     * of an array becomes null. Arrays, {@code EnumSet}s and {@code EnumMap}s of the type, and values that a codec
     * saved as the type, go the same way.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    SnapshotRules discard(String typeName);
}
