package dev.heddle.bench.footprint;

/** Prints the wall-clock time at which {@code main} begins: the part of startup that is the JVM's. */
final class EmptyProbe {
    private EmptyProbe() {}

    public static void main(String[] args) {
        System.out.println(System.currentTimeMillis());
    }
}
