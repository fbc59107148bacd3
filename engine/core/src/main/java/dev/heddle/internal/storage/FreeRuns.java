package dev.heddle.internal.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Free ids in little memory, as runs of adjacent slots. A run's slots all take its highest generation, which may skip
 * some ids but never repeats one.
 */
final class FreeRuns {
    /** So that one much-used slot does not bring its neighbours near to retirement. */
    private static final long MOST_GENERATIONS_SKIPPED = 1 << 16;

    private static final class Run {
        int firstSlot;
        int endSlot;
        long generation;

        Run(int firstSlot, long generation) {
            this.firstSlot = firstSlot;
            this.generation = generation;
            endSlot = firstSlot + 1;
        }
    }

    /** The lowest slots come last, and are taken first, so that the highest pages stay empty. */
    private final ArrayList<Run> runs = new ArrayList<>();

    private int size;

    int size() {
        return size;
    }

    long take() {
        Run run = runs.get(runs.size() - 1);
        long id = run.generation << Integer.SIZE | run.firstSlot++;
        if (run.firstSlot == run.endSlot) {
            runs.remove(runs.size() - 1);
        }
        size--;
        return id;
    }

    /** Takes in the first ids of an array, which it uses as scratch space. */
    void addAll(long[] ids, int count) {
        for (int index = 0; index < count; index++) {
            ids[index] = Long.rotateLeft(ids[index], Integer.SIZE);
        }
        Arrays.sort(ids, 0, count);
        Run run = null;
        long lowest = 0;
        for (int index = 0; index < count; index++) {
            int slot = (int) (ids[index] >>> Integer.SIZE);
            long generation = ids[index] & 0xFFFF_FFFFL;
            lowest = Math.min(lowest, generation);
            if (run != null
                    && slot == run.endSlot
                    && Math.max(run.generation, generation) - lowest <= MOST_GENERATIONS_SKIPPED) {
                run.endSlot++;
                run.generation = Math.max(run.generation, generation);
            } else {
                run = new Run(slot, generation);
                runs.add(run);
                lowest = generation;
            }
        }
        size += count;
        runs.sort(Comparator.comparingInt(each -> -each.firstSlot));
        runs.trimToSize();
    }

    List<FreeIds.Run> save() {
        return runs.stream()
                .map(run ->
                        new FreeIds.Run(run.generation << Integer.SIZE | run.firstSlot, run.endSlot - run.firstSlot))
                .toList();
    }

    static FreeRuns of(List<FreeIds.Run> saved) {
        FreeRuns free = new FreeRuns();
        for (FreeIds.Run each : saved) {
            Run run = new Run((int) each.firstId(), each.firstId() >>> Integer.SIZE);
            run.endSlot = run.firstSlot + each.length();
            free.runs.add(run);
            free.size += each.length();
        }
        return free;
    }
}
