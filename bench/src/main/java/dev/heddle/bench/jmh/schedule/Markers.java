package dev.heddle.bench.jmh.schedule;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells numbers in empty components, one for each bit, so that filters can tell a few entities apart. */
final class Markers {
    private record Bit0() {}

    private record Bit1() {}

    private record Bit2() {}

    private record Bit3() {}

    private record Bit4() {}

    private record Bit5() {}

    private record Bit6() {}

    private record Bit7() {}

    private record Bit8() {}

    private record Bit9() {}

    private static final List<Object> ALL = List.of(
            new Bit0(),
            new Bit1(),
            new Bit2(),
            new Bit3(),
            new Bit4(),
            new Bit5(),
            new Bit6(),
            new Bit7(),
            new Bit8(),
            new Bit9());

    private final List<Object> bits;

    /** For the numbers below {@code count}, which is at most 1,024. */
    Markers(int count) {
        bits = ALL.subList(0, Integer.SIZE - Integer.numberOfLeadingZeros(count - 1));
    }

    /** The component, and the markers that spell the number. */
    Object[] mark(Object component, int number) {
        return Stream.concat(Stream.of(component), setIn(number)).toArray();
    }

    Class<?>[] present(int number) {
        return setIn(number).map(Object::getClass).toArray(Class<?>[]::new);
    }

    Class<?>[] absent(int number) {
        return present(~number);
    }

    private Stream<Object> setIn(int number) {
        return IntStream.range(0, bits.size())
                .filter(bit -> ((number >> bit) & 1) == 1)
                .mapToObj(bits::get);
    }
}
