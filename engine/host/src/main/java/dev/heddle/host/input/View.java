package dev.heddle.host.input;

/**
 * What systems see of some buttons, and what they will see after the next refresh. Files hold this record by its name
 * and those of its fields.
 */
record View<K>(Buttons<K> shown, Buttons<K> next) {
    static <K extends Comparable<K>> View<K> empty() {
        return new View<>(Buttons.<K>none(), Buttons.<K>none());
    }

    void refresh(boolean edgesWereSeen) {
        if (edgesWereSeen) {
            shown.clearEdges();
        }
        shown.takeFrom(next);
    }
}
