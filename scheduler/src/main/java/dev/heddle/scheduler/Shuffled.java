package dev.heddle.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs jobs and chunks one at a time, in a random order that several threads could have produced. */
final class Shuffled {
    private Shuffled() {}

    static void runGraph(JobGraph graph, GraphRunner.Jobs jobs, Random random) {
        int[] waitingFor = graph.predecessorCounts.clone();
        List<Integer> ready = new ArrayList<>();
        IntStream.range(0, graph.size())
                .filter(position -> waitingFor[position] == 0)
                .forEach(ready::add);
        while (!ready.isEmpty()) {
            int position = ready.remove(random.nextInt(ready.size()));
            jobs.run(position, WorkerGroup.DRIVER_LANE);
            for (int successor : graph.successors[position]) {
                if (--waitingFor[successor] == 0) {
                    ready.add(successor);
                }
            }
        }
    }

    static void runLoop(int count, ParallelLoop.Chunks chunks, Random random) {
        List<Integer> order = IntStream.range(0, count).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(order, random);
        EarliestFailure failures = new EarliestFailure();
        for (int chunk : order) {
            try {
                if (!failures.anyBefore(chunk)) {
                    chunks.run(chunk, chunk + 1, WorkerGroup.DRIVER_LANE);
                }
            } catch (Throwable thrown) {
                failures.add(chunk, thrown);
            }
        }
        failures.rethrowEarliest();
    }
}
