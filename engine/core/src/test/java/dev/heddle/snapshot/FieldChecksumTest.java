package dev.heddle.snapshot;

import static dev.heddle.snapshot.Checksums.ofComponent;
import static dev.heddle.snapshot.Checksums.ofField;
import static dev.heddle.snapshot.Checksums.ofResource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.heddle.Entity;
import dev.heddle.snapshot.Checksums.Holder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FieldChecksumTest {
    record Point(float x, double y) {}

    record Split(
            boolean flag,
            byte tiny,
            short small,
            char letter,
            int whole,
            long big,
            Point point,
            Entity target,
            String name) {
        static Split differingIn(int field) {
            return new Split(
                    field == 1,
                    (byte) (field == 2 ? 1 : 0),
                    (short) (field == 3 ? 1 : 0),
                    field == 4 ? 'b' : 'a',
                    field == 5 ? 1 : 0,
                    field == 6 ? 1L << 40 : 0,
                    new Point(field == 7 ? 1 : 0, field == 8 ? 1 : 0),
                    Entity.fromBits(field == 9 ? 1 : 2),
                    field == 10 ? null : "");
        }
    }

    record Wrapped(Object value) {}

    record Unhashable(int value) {
        @Override
        public int hashCode() {
            throw new AssertionError("hashCode was called");
        }

        @Override
        public boolean equals(Object other) {
            throw new AssertionError("equals was called");
        }
    }

    static class Base {
        int inherited;
    }

    static final class Derived extends Base {
        transient int cache;

        Derived(int inherited, int cache) {
            this.inherited = inherited;
            this.cache = cache;
        }
    }

    static final class Purse extends ArrayList<String> {
        private static final long serialVersionUID = 1L;

        final int gold;

        Purse(int gold) {
            this.gold = gold;
        }
    }

    static Stream<Arguments> differentValues() {
        return Stream.of(
                arguments(true, false),
                arguments('a', 'b'),
                arguments((byte) 1, (byte) 2),
                arguments((short) 1, (short) 2),
                arguments(1, 2),
                arguments(1, 1L),
                arguments(0L, 0x1_0000_0001L),
                arguments(0f, -0f),
                arguments(1.0, Math.nextUp(1.0)),
                arguments("Aa", "BB"),
                arguments(null, 0),
                arguments(Thread.State.NEW, Thread.State.BLOCKED),
                arguments(Entity.fromBits(1), Entity.fromBits(2)),
                arguments(new boolean[] {true}, new boolean[] {false}),
                arguments(new byte[1], new byte[2]),
                arguments(new char[] {'a'}, new char[] {'b'}),
                arguments(new short[] {1}, new short[] {2}),
                arguments(new int[] {1, 2}, new int[] {2, 1}),
                arguments(new long[] {0}, new long[] {1L << 40}),
                arguments(new float[] {1}, new float[] {2}),
                arguments(new double[] {1}, new double[] {2}),
                arguments(new int[][] {{1}, {}}, new int[][] {{}, {1}}),
                arguments(List.of(1, 2), List.of(2, 1)),
                arguments(new ArrayDeque<>(List.of(1, 2)), new ArrayDeque<>(List.of(2, 1))),
                arguments(Set.of(1, 4), Set.of(2, 3)),
                arguments(Map.of(1, 2, 3, 4), Map.of(1, 4, 3, 2)),
                arguments(Optional.empty(), Optional.of(0)),
                arguments(new AtomicLong(1), new AtomicLong(2)),
                arguments(new AtomicReference<>(1), new AtomicReference<>(2)),
                arguments(ByteBuffer.wrap(new byte[] {1}), ByteBuffer.wrap(new byte[] {2})),
                arguments(BigDecimal.ONE, BigDecimal.TEN),
                arguments(Duration.ZERO, Duration.ofNanos(1)),
                arguments(new UUID(0, 1), new UUID(1, 0)),
                arguments(new Random(1), new Random(2)),
                arguments(new Derived(1, 0), new Derived(2, 0)));
    }

    @ParameterizedTest
    @MethodSource("differentValues")
    void tellsValuesApartInComponentsAndResources(Object one, Object other) {
        assertThat(ofField(one)).isEqualTo(ofField(one)).isNotEqualTo(ofField(other));
        assertThat(ofComponent(new Wrapped(one))).isNotEqualTo(ofComponent(new Wrapped(other)));
        assertThat(ofResource(new Holder(one))).isNotEqualTo(ofResource(new Holder(other)));
    }

    @Test
    void coversEveryFieldOfASplitRecord() {
        List<Split> variants =
                IntStream.rangeClosed(0, 10).mapToObj(Split::differingIn).toList();

        assertThat(variants.stream().map(Checksums::ofComponent)).doesNotHaveDuplicates();
        assertThat(variants.stream().map(Checksums::ofResource)).doesNotHaveDuplicates();
    }

    @Test
    void coversTheKeyAndValueOfAMapEntry() {
        assertThat(List.of(ofField(Map.entry(1, 1)), ofField(Map.entry(1, 2)), ofField(Map.entry(2, 1))))
                .doesNotHaveDuplicates();
    }

    @Test
    void coversTheTimeOfADate() {
        assertThat(ofField(Date.from(Instant.EPOCH))).isNotEqualTo(ofField(Date.from(Instant.ofEpochSecond(1))));
    }

    @Test
    void coversTheOwnFieldsOfAUsersCollection() {
        assertThat(ofField(new Purse(1))).isNotEqualTo(ofField(new Purse(2)));
    }

    @Test
    void countsAllNaNsAsOneValue() {
        float oddFloat = Float.intBitsToFloat(0xFFC0_0123);
        double oddDouble = Double.longBitsToDouble(0xFFF8_0000_0000_0123L);

        assertThat(ofComponent(new Point(oddFloat, oddDouble)))
                .isEqualTo(ofComponent(new Point(Float.NaN, Double.NaN)));
        assertThat(ofField(List.of(oddFloat, oddDouble, new float[] {oddFloat}, new double[] {oddDouble})))
                .isEqualTo(ofField(List.of(Float.NaN, Double.NaN, new float[] {Float.NaN}, new double[] {Double.NaN})));
    }

    @Test
    void neverCallsHashCodeOrEquals() {
        assertThat(ofComponent(new Unhashable(1))).isNotEqualTo(ofComponent(new Unhashable(2)));
        assertThat(ofResource(new Unhashable(1))).isEqualTo(ofResource(new Unhashable(1)));
        assertThat(ofField(List.of(new Unhashable(1)))).isEqualTo(ofField(List.of(new Unhashable(1))));
    }

    @Test
    void ignoresTheOrderOfAHashSetOrHashMap() {
        Map<Integer, String> small = new HashMap<>(4);
        Map<Integer, String> large = new HashMap<>(1024);
        Set<Integer> smallSet = new HashSet<>(4);
        Set<Integer> largeSet = new HashSet<>(1024);
        for (int key : new int[] {64, 1, 34}) {
            small.put(key, "v" + key);
            large.put(key, "v" + key);
            smallSet.add(key);
            largeSet.add(key);
        }
        assertThat(List.copyOf(small.keySet())).isNotEqualTo(List.copyOf(large.keySet()));
        assertThat(List.copyOf(smallSet)).isNotEqualTo(List.copyOf(largeSet));

        assertThat(ofField(small)).isEqualTo(ofField(large));
        assertThat(ofField(smallSet)).isEqualTo(ofField(largeSet));
    }

    @Test
    void leavesOutTransientFields() {
        assertThat(ofComponent(new Derived(1, 2))).isEqualTo(ofComponent(new Derived(1, 3)));
        assertThat(ofResource(new Derived(1, 2))).isEqualTo(ofResource(new Derived(1, 3)));
    }
}
