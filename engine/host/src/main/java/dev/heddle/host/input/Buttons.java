package dev.heddle.host.input;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which keys or actions are held and how hard, and the edges since some moment. It is mutable. Files hold this record
 * by its name and those of its fields.
 */
record Buttons<K>(Map<K, Float> held, Set<K> pressed, Set<K> released) {
    static <K extends Comparable<K>> Buttons<K> none() {
        return new Buttons<>(new TreeMap<>(), new TreeSet<>(), new TreeSet<>());
    }

    void set(K button, float strength, boolean makesEdges) {
        boolean down = strength > 0;
        boolean wasDown = (down ? held.put(button, strength) : held.remove(button)) != null;
        if (makesEdges && down != wasDown) {
            (down ? pressed : released).add(button);
        }
    }

    void clearEdges() {
        pressed.clear();
        released.clear();
    }

    /** Takes over what is held there, and moves its edges here. */
    void takeFrom(Buttons<K> latest) {
        held.keySet().retainAll(latest.held.keySet());
        held.putAll(latest.held);
        pressed.addAll(latest.pressed);
        released.addAll(latest.released);
        latest.clearEdges();
    }
}
