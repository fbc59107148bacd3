package dev.heddle.bench.compare;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** One benchmark method with one value for each of its parameters. The type is named from the benchmarks' root package. */
record Case(String type, String method, Map<String, String> params) {
    private static final String ROOT = "dev.heddle.bench.jmh.";

    static Case of(String type, String method) {
        return new Case(type, method, Map.of());
    }

    Case with(String param, Object value) {
        Map<String, String> more = new HashMap<>(params);
        more.put(param, value.toString());
        return new Case(type, method, Map.copyOf(more));
    }

    /** Another method of the same class, with the same parameters. */
    Case sibling(String otherMethod) {
        return new Case(type, otherMethod, params);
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
