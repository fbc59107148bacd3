package dev.heddle.bench.footprint;

import dev.heddle.bench.jmh.kotlin.KotlinWorkload;
import dev.heddle.bench.jmh.ordinary.Program;
import dev.heddle.bench.jmh.ordinary.Workload;

/** Given a workload, prints the bytes that its warm frames allocate for each entity, rounded to the nearest. */
final class WorkloadProbe {
    static final String KOTLIN = "KOTLIN_";

    /** A {@code for} loop's method is compiled as a whole only after several hundred calls. */
    private static final int WARM_UP_FRAMES = 1_000;

    private static final int FRAMES = 50;

    private WorkloadProbe() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        try (Program program = args[0].startsWith(KOTLIN)
                ? KotlinWorkload.valueOf(args[0].substring(KOTLIN.length())).start()
                : Workload.valueOf(args[0]).onHeddle(1)) {
            run(program, WARM_UP_FRAMES);
            double bytes = AllocationProbe.bytesAllocatedBy(() -> run(program, FRAMES));
            System.out.println(Math.round(bytes / FRAMES / Program.ENTITIES));
        }
    }

    private static void run(Program program, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            program.frame();
        }
    }
}
