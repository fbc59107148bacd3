package dev.heddle.host.export;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an editor needs to show one property of a {@link NodeType}. It is immutable, and any thread may use it.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface PropertyInfo {
    /** The name under which a node stores it. */
    String name();

    /**
     * The type of the values that are authored: the converter's, or else the field's. A primitive is given as its box.
     */
    Class<?> type();

    /** The value of an untouched node, before any conversion. */
    @Nullable
    Object defaultValue();

    /** What it is for. */
    Optional<String> description();

    /** How to offer it. */
    Optional<Hint> hint();

    /** The details of the hint. */
    Optional<String> hintText();
}
