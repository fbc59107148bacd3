package dev.heddle.internal.schema;

import dev.heddle.internal.text.Excerpt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** That a value cannot be frozen or thawed. It gathers the way to the value as it is passed up. */
public final class ValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int STEPS_NAMED = 6;

    private String way = "";
    private int steps;

    /** The problem is a clause, and then perhaps the fix, with no full stop. */
    public ValueException(String problem) {
        super(problem);
    }

    public ValueException(String problem, @Nullable Throwable cause) {
        super(problem, cause);
    }

    /** Adds what holds the value, as in "Inventory.items". */
    public ValueException in(String holder) {
        if (steps++ < STEPS_NAMED) {
            way += (way.isEmpty() ? "in " : ", of ") + holder;
        }
        return this;
    }

    /** Runs some work on a value, and adds what holds the value to any refusal. */
    public static <T extends @Nullable Object> T within(String holder, Supplier<T> work) {
        try {
            return work.get();
        } catch (ValueException refusal) {
            throw refusal.in(holder);
        }
    }

    /** Runs the user's code, and blames it for what it throws. */
    public static <T extends @Nullable Object> T blaming(Supplier<String> code, Supplier<T> work) {
        try {
            return work.get();
        } catch (ValueException passing) {
            throw passing;
        } catch (RuntimeException thrown) {
            throw new ValueException(code.get() + " threw " + thrown, thrown);
        }
    }

    /** The whole explanation, which may hold text from a file. */
    public String explain() {
        return Excerpt.ofSentence((way.isEmpty() ? "" : way + ", ") + getMessage() + ".");
    }
}
