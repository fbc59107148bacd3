package dev.heddle.internal.column;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.heddle.Column;
import dev.heddle.World;
import dev.heddle.support.Apps;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which records are split into columns, and what the others say. */
class LayoutTest {
    record Plain(int value) {}

    record Checked(long wide, int value) {
        Checked {
            if (value < 0 || wide < value) {
                throw new IllegalArgumentException("Out of range: " + value);
            }
        }
    }

    record NullChecked(int value, List<String> names, String text) {
        NullChecked {
            Objects.requireNonNull(names);
            Objects.requireNonNull(text, "text");
        }
    }

    record Explicit(int value, String text) {
        Explicit(int value, String text) {
            this.text = Objects.requireNonNull(text);
            this.value = value;
        }
    }

    record Clamped(int value) {
        Clamped {
            value = Math.max(0, value);
        }
    }

    record Incremented(int value) {
        Incremented {
            value++;
        }
    }

    record Swapped(int value, int other) {
        Swapped(int value, int other) {
            this.value = other;
            this.other = value;
        }
    }

    record Defaulted(int value, String text) {
        Defaulted(int value, String text) {
            this.value = value;
            this.text = text == null ? "" : text;
        }
    }

    record Copying(int value, List<String> names) {
        Copying {
            names = List.copyOf(names);
        }
    }

    record Mutating(int value, List<String> names) {
        Mutating {
            names.add("again");
        }
    }

    record Doubling(int value) {
        @Override
        public int value() {
            return 2 * value;
        }
    }

    record Defensive(int value, List<String> names) {
        @Override
        public List<String> names() {
            return List.copyOf(names);
        }
    }

    record Four(int a, int b, int c, int d) {}

    record Sixteen(Four a, Four b, Four c, Four d) {}

    record SixtyFour(Sixteen a, Sixteen b, Sixteen c, Sixteen d) {}

    record SixtyFive(int value, SixtyFour rest) {}

    private static Column<int[]> column(Class<?> type, String field) {
        try (Apps apps = new Apps(1)) {
            return apps.emptyWorld().query().read(type).column(field, int[].class);
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Plain.class, Checked.class, NullChecked.class, Explicit.class})
    void aRecordThatOnlyChecksItsArgumentsIsSplit(Class<?> type) {
        assertThat(column(type, "value")).isNotNull();
    }

    @Test
    void sixtyFourLeavesAreStillSplit() {
        assertThat(column(SixtyFour.class, "d.d.d")).isNotNull();
    }

    static Stream<Arguments> keptWhole() {
        return Stream.of(
                arguments(new Clamped(1), "constructor may alter 'value'"),
                arguments(new Incremented(1), "constructor may alter 'value'"),
                arguments(new Swapped(1, 2), "constructor may alter 'value'"),
                arguments(new Defaulted(1, null), "constructor may alter 'text'"),
                arguments(new Copying(1, List.of()), "'names'"),
                arguments(new Mutating(1, new ArrayList<>()), "'names'"),
                arguments(new Doubling(1), "accessor value()"),
                arguments(new Defensive(1, List.of()), "accessor names()"),
                arguments(new SixtyFive(1, null), "over 64"),
                arguments(new AtomicInteger(), "not a record"));
    }

    @ParameterizedTest
    @MethodSource("keptWhole")
    void whatCannotBeRebuiltIsStoredByReferenceAndSaysWhy(Object value, String reason) {
        try (Apps apps = new Apps(1)) {
            World world = apps.emptyWorld();
            assertThat((Object) world.get(world.spawn(value), value.getClass())).isSameAs(value);
        }
        assertIllegalArgument(
                () -> column(value.getClass(), "value"), value.getClass().getSimpleName(), "by reference", reason);
    }
}
