package dev.heddle.bench.jmh.loops;

import java.util.List;
import java.util.stream.IntStream;

/** Ten components without data, whose combinations tell tables apart. */
public final class Markers {
    public static final class A extends MutableComponent {}

    public static final class B extends MutableComponent {}

    public static final class C extends MutableComponent {}

    public static final class D extends MutableComponent {}

    public static final class E extends MutableComponent {}

    public static final class F extends MutableComponent {}

    public static final class G extends MutableComponent {}

    public static final class H extends MutableComponent {}

    public static final class I extends MutableComponent {}

    public static final class J extends MutableComponent {}

    private static final List<MutableComponent> ALL =
            List.of(new A(), new B(), new C(), new D(), new E(), new F(), new G(), new H(), new I(), new J());

    private Markers() {}

    /** A different set for each table from 0 to 1,022. Entities share the instances. */
    static List<MutableComponent> of(int table) {
        return IntStream.range(0, ALL.size())
                .filter(bit -> ((table + 1) & (1 << bit)) != 0)
                .mapToObj(ALL::get)
                .toList();
    }
}
