package dev.heddle.internal.storage;

/** Hears of one component type's comings and goings. It is called in mid-change, so it may only take notes. */
public interface Lifecycle {
    void added(long id, Object value);

    void replaced(long id, Object oldValue, Object newValue);

    void removed(long id, Object value);
}
