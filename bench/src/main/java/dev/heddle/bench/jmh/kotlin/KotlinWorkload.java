package dev.heddle.bench.jmh.kotlin;

import dev.heddle.bench.jmh.ordinary.Program;
import dev.heddle.bench.jmh.ordinary.Workload;

/** The Kotlin programs, each with the Java workload that does the same work. */
public enum KotlinWorkload {
    VECTORS("Vectors", Workload.VECTORS),
    FOR_LOOP("ForLoop", Workload.FOR_LOOP),
    FOR_EACH("ForEach", Workload.FOR_LOOP),
    CHASE("Chase", Workload.CHASE);

    private final String className;
    private final Workload twin;

    KotlinWorkload(String className, Workload twin) {
        this.className = className;
        this.twin = twin;
    }

    public Workload twin() {
        return twin;
    }

    /** Kotlin is compiled after Java, so its classes can only be named here. */
    static Class<?> kotlinClass(String name) throws ClassNotFoundException {
        return Class.forName(KotlinWorkload.class.getPackageName() + "." + name);
    }

    public Program start() throws ReflectiveOperationException {
        return kotlinClass(className).asSubclass(Program.class).getConstructor().newInstance();
    }
}
