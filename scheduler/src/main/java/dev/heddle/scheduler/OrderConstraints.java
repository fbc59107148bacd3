package dev.heddle.scheduler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** "This job before that one", for jobs numbered from 0 in the order of their registration. */
public final class OrderConstraints {
    private final BitSet[] predecessors;

    public OrderConstraints(int jobs) {
        predecessors = new BitSet[jobs];
        for (int job = 0; job < jobs; job++) {
            predecessors[job] = new BitSet();
        }
    }

    public OrderConstraints add(int first, int then) {
        predecessors[then].set(first);
        return this;
    }

    boolean requires(int first, int then) {
        return predecessors[then].get(first);
    }

    /** Repeatedly takes the lowest-numbered job whose predecessors have all been taken. */
    int[] totalOrder() {
        int[] order = new int[predecessors.length];
        BitSet waiting = new BitSet();
        waiting.set(0, order.length);
        for (int position = 0; position < order.length; position++) {
            int job = waiting.nextSetBit(0);
            while (job >= 0 && predecessors[job].intersects(waiting)) {
                job = waiting.nextSetBit(job + 1);
            }
            if (job < 0) {
                throw new CycleException(cycleAmong(waiting));
            }
            order[position] = job;
            waiting.clear(job);
        }
        return order;
    }

    /** Every stuck job has a stuck predecessor, so walking backwards must come round. */
    private List<Integer> cycleAmong(BitSet stuck) {
        List<Integer> walk = new ArrayList<>();
        int job = stuck.nextSetBit(0);
        while (!walk.contains(job)) {
            walk.add(job);
            job = predecessors[job].stream().filter(stuck::get).findFirst().orElseThrow();
        }
        List<Integer> cycle = new ArrayList<>(walk.subList(walk.indexOf(job), walk.size()));
        cycle.add(job);
        Collections.reverse(cycle);
        return cycle;
    }
}
