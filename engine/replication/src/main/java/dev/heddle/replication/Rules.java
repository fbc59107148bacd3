package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Disabled;
import dev.heddle.space.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a {@link Replication.Builder} has been told. Nothing changes it once that has built. */
final class Rules {
    record Group(Fact fact, long shared) {}

    record Rule(Fact ofAvatar, Fact ofEntity, BiPredicate<Object, Object> allows) {}

    final Schema schema;
    final List<Fact> facts = new ArrayList<>();
    final List<Group> groups = new ArrayList<>();
    final List<Rule> tests = new ArrayList<>();

    // By the number of a component.
    final int[] intervals;
    final double[] priorities;

    long ownerOnly;

    @Nullable
    Space<Object> space;

    Rules(Schema schema) {
        this.schema = schema;
        intervals = new int[schema.components.size()];
        priorities = new double[intervals.length];
        Arrays.fill(intervals, 1);
        Arrays.fill(priorities, 1);
        add(Fact.Kind.DISABLED, Disabled.class, disabled -> true);
    }

    <T> Fact add(Fact.Kind kind, Class<T> type, Function<T, ? extends @Nullable Object> key) {
        requireNonNull(key, "The function is null.");
        Fact fact = new Fact(
                facts.size(),
                kind,
                requireNonNull(type, "The type is null."),
                component -> key.apply(type.cast(component)));
        facts.add(fact);
        return fact;
    }

    /** The highest among some components. An entity that only leaves, or loses one, has the highest of all. */
    double priorityOf(long components) {
        double highest = 0;
        for (int number = 0; number < priorities.length; number++) {
            highest = components == 0 || (components >>> number & 1) != 0
                    ? Math.max(highest, priorities[number])
                    : highest;
        }
        return highest;
    }

    void requireSupportFor(View view) {
        if (view.isBounded() && space == null) {
            throw new IllegalArgumentException(
                    "A view has a radius, but the replication has no space. Give its builder one.");
        }
    }
}
