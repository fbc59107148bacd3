package dev.heddle.internal.plan;

import dev.heddle.internal.text.Words;
import dev.heddle.profile.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * That one system of a stage must wait for an earlier one, for reasons of their own.
 *
 * @param isConstrained whether {@code before} or {@code after} asks for it
 * @param isEdge whether the scheduler follows it, because no others imply it
 * @param isByRegistration whether no chain of constraints puts the two in this order
 */
public record Dependency(
        Node from,
        Node to,
        boolean isConstrained,
        List<AccessConflict> conflicts,
        boolean isEdge,
        boolean isByRegistration)
        implements Plan.Edge {
    @Override
    public String first() {
        return from.name();
    }

    @Override
    public String then() {
        return to.name();
    }

    public boolean joinsTheSame(Dependency other) {
        return from.position() == other.from.position() && to.position() == other.to.position();
    }

    public boolean involvesExclusive() {
        return from.isExclusive() || to.isExclusive();
    }

    @Override
    public String reason() {
        return reason(UnaryOperator.identity());
    }

    String reason(UnaryOperator<String> shortening) {
        String first = Words.quote(shortening.apply(first()));
        String then = Words.quote(shortening.apply(then()));
        List<String> reasons = new ArrayList<>();
        if (isConstrained) {
            reasons.add(then + " is ordered after " + first);
        }
        if (involvesExclusive()) {
            reasons.add(
                    from.isExclusive() && to.isExclusive()
                            ? "both are exclusive"
                            : (from.isExclusive() ? first : then) + " is exclusive");
        }
        conflicts(true, true).ifPresent(what -> reasons.add("both write " + what));
        conflicts(true, false).ifPresent(what -> reasons.add(first + " writes " + what + ", which " + then + " reads"));
        conflicts(false, true).ifPresent(what -> reasons.add(first + " reads " + what + ", which " + then + " writes"));
        return String.join("; ", reasons);
    }

    private Optional<String> conflicts(boolean firstWrites, boolean thenWrites) {
        List<String> found = conflicts.stream()
                .filter(conflict -> conflict.firstWrites() == firstWrites && conflict.thenWrites() == thenWrites)
                .map(conflict -> Words.plain(conflict.what()))
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(Words.list(found));
    }

    @Override
    public String toString() {
        return Words.quote(then()) + " waits for " + Words.quote(first()) + ": " + reason();
    }
}
