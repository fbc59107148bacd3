package dev.heddle.bench.footprint;

import dev.heddle.bench.jmh.kotlin.KotlinWorkload;
import dev.heddle.bench.jmh.ordinary.Program;
import dev.heddle.bench.jmh.ordinary.Workload;
import dev.heddle.internal.query.jit.InliningDirective;

/** Given a workload, prints the bytes that its warm frames allocate for each entity, rounded to the nearest. */
final class WorkloadProbe {
    private static final String KOTLIN = "KOTLIN_";

    private static final int WARM_UP_FRAMES = 100;

    private static final int FRAMES = 20;

    private WorkloadProbe() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        try (Program program = args[0].startsWith(KOTLIN)
                ? KotlinWorkload.valueOf(args[0].substring(KOTLIN.length())).start()
                : Workload.valueOf(args[0]).onHeddle(1)) {
            // A batch loop works on bare arrays, and never asks for the directive.
            boolean needsDirective = !args[0].equals(Workload.VECTORS_IN_BATCHES.name());
            while (needsDirective && InliningDirective.status() == InliningDirective.Status.NOT_NEEDED_YET) {
                program.frame();
            }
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
