package dev.heddle.host.input;

import static java.util.Objects.requireNonNull;

import dev.heddle.host.internal.Log;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The resource with the actions that the app declares. Systems on any thread ask it at once. */
final class ActionNames {
    /** Clients can send any name, and must fill neither the log nor the heap. */
    private static final int MOST_WARNINGS = 256;

    private final Set<String> declared;
    // Readers add to it, which the testkit would take for an undeclared write.
    private final transient Set<String> warnedOf = ConcurrentHashMap.newKeySet();

    ActionNames(Set<String> declared) {
        this.declared = declared;
    }

    /** Says whether the action is declared, and warns the first time that it is not. */
    boolean check(String action) {
        if (declared.contains(requireNonNull(action, "The action is null."))) {
            return true;
        }
        if (warnedOf.size() < MOST_WARNINGS && warnedOf.add(action)) {
            Log.warn("There is no action " + Log.quote(action)
                    + ", so it reads as released. Correct the name, or declare it with"
                    + " Input.withActions. The actions are " + new TreeSet<>(declared) + ".");
        }
        return false;
    }
}
