package dev.heddle.bench.compare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One benchmark method with one value for each of its parameters. The type is named from the benchmarks' root package.
 *
 * @param counters the names of JMH's auxiliary counters to read besides the time
 */
record Case(String type, String method, Map<String, String> params, List<String> counters) {
    private static final String ROOT = "dev.heddle.bench.jmh.";

    static Case of(String type, String method) {
        return new Case(type, method, Map.of(), List.of());
    }

    Case with(String param, Object value) {
        Map<String, String> more = new HashMap<>(params);
        more.put(param, value.toString());
        return new Case(type, method, Map.copyOf(more), counters);
    }

    /** Another method of the same class, with the same parameters. */
    Case sibling(String otherMethod) {
        return new Case(type, otherMethod, params, List.of());
    }

    Case counting(String... names) {
        return new Case(type, method, params, List.of(names));
    }

    /** The key of one counter's scores. */
    Case counter(String name) {
        return sibling(method + ":" + name);
    }

    /** The name in JMH's list of benchmarks. */
    String qualifiedName() {
        return ROOT + type + "." + method;
    }

    @Override
    public String toString() {
        return type + "." + method + (params.isEmpty() ? "" : " " + new TreeMap<>(params));
    }
}
