package dev.heddle.bench.jmh.schedule;

import dev.heddle.bench.scale.Arithmetic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Systems in the order of registration, each of which reads some numbered cells and writes one. */
record LayeredGraph(List<Node> nodes) {
    /** One system, whose cost is its steps of {@link Arithmetic}. */
    record Node(List<Integer> reads, int writes, int steps) {
        boolean conflictsWith(Node other) {
            return writes == other.writes || reads.contains(other.writes) || other.reads.contains(writes);
        }

        long work() {
            return Arithmetic.run(steps, steps);
        }
    }

    private static final int LAYERS = 10;
    private static final int WIDTH = 10;
    private static final int MOST_READS = 3;
    private static final double LEAST_MICROS = 10;
    private static final double MOST_MICROS = 200;

    /** Two banks: each layer writes one and reads the other, which the layer before it wrote. */
    static final int CELLS = 2 * WIDTH;

    static LayeredGraph generate(long seed) {
        Random random = new Random(seed);
        List<Node> nodes = new ArrayList<>();
        for (int layer = 0; layer < LAYERS; layer++) {
            int written = layer % 2 * WIDTH;
            int read = WIDTH - written;
            for (int place = 0; place < WIDTH; place++) {
                List<Integer> reads = IntStream.generate(() -> read + random.nextInt(WIDTH))
                        .limit(1L + random.nextInt(MOST_READS))
                        .distinct()
                        .boxed()
                        .toList();
                // Even on a logarithmic scale: many systems are cheap and a few are dear.
                double micros = LEAST_MICROS * StrictMath.pow(MOST_MICROS / LEAST_MICROS, random.nextDouble());
                nodes.add(new Node(reads, written + place, (int) (micros * Arithmetic.STEPS_PER_MICROSECOND)));
            }
        }
        return new LayeredGraph(List.copyOf(nodes));
    }

    /** No schedule is shorter than the dearest chain of conflicts, or than an even share of all the work. */
    double allowedSpeedUp(int threads) {
        double total = nodes.stream().mapToLong(Node::steps).sum();
        return total / Math.max((double) criticalPath(), total / threads);
    }

    private long criticalPath() {
        long[] ends = new long[nodes.size()];
        for (int later = 0; later < ends.length; later++) {
            long start = 0;
            for (int earlier = 0; earlier < later; earlier++) {
                if (nodes.get(earlier).conflictsWith(nodes.get(later))) {
                    start = Math.max(start, ends[earlier]);
                }
            }
            ends[later] = start + nodes.get(later).steps();
        }
        return Arrays.stream(ends).max().orElseThrow();
    }

    /** How a system mixes an input into its cell. The result depends on the order, and never forgets a difference. */
    static long fold(long value, long input) {
        return Arithmetic.run(Long.rotateLeft(value, 29) + input, 2);
    }

    /** The cells after the systems have run strictly in order for so many frames. */
    long[] cellsAfter(long frames) {
        long[] work = nodes.stream().mapToLong(Node::work).toArray();
        long[] cells = new long[CELLS];
        for (long frame = 0; frame < frames; frame++) {
            for (int index = 0; index < work.length; index++) {
                Node node = nodes.get(index);
                for (int read : node.reads()) {
                    cells[node.writes()] = fold(cells[node.writes()], cells[read]);
                }
                cells[node.writes()] = fold(cells[node.writes()], work[index]);
            }
        }
        return cells;
    }
}
