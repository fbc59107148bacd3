package dev.heddle.internal.profiler.meter;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;

/**
 * Asks the JVM how much a thread has allocated. The method is looked up by name, because its module may be missing, and
 * only once a profiler starts, because that is slow.
 */
final class AllocatedBytes {
    private static final MethodHandle COUNTER = findCounter();

    private AllocatedBytes() {}

    private static MethodHandle findCounter() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(
                            Class.forName("com.sun.management.ThreadMXBean"),
                            "getCurrentThreadAllocatedBytes",
                            MethodType.methodType(long.class))
                    .bindTo(ManagementFactory.getThreadMXBean());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError missing) {
            return MethodHandles.constant(long.class, -1L);
        }
    }

    /** All that the calling thread has allocated, or -1 if the JVM does not count that, as for a virtual thread. */
    static long ofThisThread() {
        try {
            return (long) COUNTER.invokeExact();
        } catch (Error error) {
            throw error;
        } catch (Throwable unsupported) {
            return -1;
        }
    }
}
