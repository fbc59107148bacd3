package dev.heddle.space.internal;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Sorts points into a {@link Level} by counting, on any number of threads.
 *
 * <p>The input is cut into <em>parts</em>, and the cells into <em>bands</em>. Each part counts its points by band and
 * then lists them there, and each band then sorts its own by cell. In every loop a place has one writer. Both sorts
 * keep the order of equal keys, so the result depends on neither the threads nor the cuts.
 */
public final class Sorter {
    /** Runs a body for each index, in any order and on any threads. */
    public interface Loop {
        Loop SERIAL = (count, body) -> {
            for (int index = 0; index < count; index++) {
                body.accept(index);
            }
        };

        void run(int count, IntConsumer body);
    }

    private static final int POINTS_PER_PART = 2_048;
    private static final int MOST_PARTS = 64;

    /** The caller fills it. */
    public final Points input;

    /** By input place, the place that the point got. */
    public int[] places = {};

    private final Shape shape;
    private final Points output;
    private final boolean findsInInput;
    private final IntConsumer measuring = this::measure;
    private final IntConsumer counting = this::count;
    private final IntConsumer listing = this::list;
    private final IntConsumer sorting = this::sortBand;

    // By part: its bounds on each axis, and its highest slot.
    private final double[] minima = new double[3 * MOST_PARTS];
    private final double[] maxima = new double[3 * MOST_PARTS];
    private final int[] highestSlots = new int[MOST_PARTS];

    /** By part and then band: how many points, and later where the next is listed. */
    private int[] next = {};

    private final int[] bandStarts = new int[MOST_PARTS + 1];
    private int[] cellOf = {};
    private int[] byBand = {};
    private int[] order = {};
    private double[] keys = {};
    private Level level = new Level();
    private int count;
    private int parts;
    private int bands;
    private int bandShift;

    /** Afterwards an entity can be found by its id either in the input or in the output. */
    Sorter(Shape shape, Points output, boolean findsInInput) {
        this.findsInInput = findsInInput;
        this.shape = shape;
        this.output = output;
        input = new Points(shape.axes);
    }

    /** Sorts the first points of the input into the output, from a place on. */
    void sort(int newCount, Level into, int from, Loop loop) {
        count = newCount;
        level = into;
        parts = Math.max(1, Math.min(MOST_PARTS, count / POINTS_PER_PART));
        Loop chosen = parts == 1 ? Loop.SERIAL : loop;
        chosen.run(parts, measuring);
        prepare(from);
        chosen.run(parts, counting);
        int listed = 0;
        for (int band = 0; band < bands; band++) {
            bandStarts[band] = listed;
            for (int at = band; at < parts * bands; at += bands) {
                int inPart = next[at];
                next[at] = listed;
                listed += inPart;
            }
        }
        bandStarts[bands] = listed;
        chosen.run(parts, listing);
        chosen.run(bands, sorting);
    }

    private int startOf(int part) {
        return (int) ((long) count * part / parts);
    }

    private void measure(int part) {
        int from = startOf(part);
        int to = startOf(part + 1);

        for (int axis = 0; axis < shape.axes && !shape.isGrid; axis++) {
            double[] along = input.along(axis);
            double least = from < to ? along[from] : 0;
            double most = least;
            for (int place = from; place < to; place++) {

                if (along[place] < least) {
                    least = along[place];
                }
                if (along[place] > most) {
                    most = along[place];
                }
            }
            minima[3 * part + axis] = least;
            maxima[3 * part + axis] = most;
        }
        int highest = 0;
        for (int place = from; place < to; place++) {
            highest = Math.max(highest, Points.slotOf(input.ids[place]));
        }
        highestSlots[part] = highest;
    }

    private void prepare(int from) {
        for (int part = 0; part < parts; part++) {
            for (int axis = 0; axis < shape.axes; axis++) {
                level.min[axis] = part == 0 ? minima[axis] : Math.min(level.min[axis], minima[3 * part + axis]);
                level.max[axis] = part == 0 ? maxima[axis] : Math.max(level.max[axis], maxima[3 * part + axis]);
            }

            (findsInInput ? input : output).reserveSlot(highestSlots[part]);
        }
        level.layOut(shape, from, count);
        bandShift = Integer.SIZE - Integer.numberOfLeadingZeros((level.cellCount() - 1) / parts);
        bands = ((level.cellCount() - 1) >> bandShift) + 1;
        // One more, since a search may read at the start of a run that is empty.
        output.reserve(from + count + 1);
        next = next.length >= parts * bands ? next : new int[parts * parts];
        if (places.length < count) {
            int length = Points.grown(count);
            cellOf = new int[length];
            byBand = new int[length];
            order = new int[length];
            keys = new double[shape.isGrid ? 0 : length];
            places = new int[length];
        }
    }

    private void count(int part) {
        int first = part * bands;
        Arrays.fill(next, first, first + bands, 0);
        for (int place = startOf(part), to = startOf(part + 1); place < to; place++) {
            int cell = level.cellOf(input, place);
            cellOf[place] = cell;
            if (findsInInput) {
                input.placeBySlot[Points.slotOf(input.ids[place])] = place;
            }
            next[first + (cell >> bandShift)]++;
        }
    }

    private void list(int part) {
        for (int place = startOf(part), to = startOf(part + 1); place < to; place++) {
            byBand[next[part * bands + (cellOf[place] >> bandShift)]++] = place;
        }
    }

    private void sortBand(int band) {
        int from = bandStarts[band];
        int to = bandStarts[band + 1];
        int firstCell = band << bandShift;
        int endCell = Math.min(level.cellCount(), firstCell + (1 << bandShift));
        int[] starts = level.starts;
        Arrays.fill(starts, firstCell, endCell, 0);
        for (int at = from; at < to; at++) {
            starts[cellOf[byBand[at]]]++;
        }
        int fullest = 0;
        for (int cell = firstCell, end = level.from + from; cell < endCell; cell++) {
            fullest = Math.max(fullest, starts[cell]);
            end += starts[cell];
            starts[cell] = end;
        }
        // Backwards, so that each cell's end counts down to its start.
        for (int at = to - 1; at >= from; at--) {
            order[--starts[cellOf[byBand[at]]] - level.from] = byBand[at];
        }
        if (shape.isGrid ? shape.onePerCell && fullest > 1 : fullest > Level.CROWD) {
            for (int cell = firstCell; cell < endCell; cell++) {
                inspect(starts[cell] - level.from, cell + 1 < endCell ? starts[cell + 1] - level.from : to);
            }
        }

        for (int at = from; at < to; at++) {
            input.copy(order[at], output, level.from + at);
            places[order[at]] = level.from + at;
            if (!findsInInput) {
                output.placeBySlot[Points.slotOf(input.ids[order[at]])] = level.from + at;
            }
        }
    }

    private void inspect(int from, int to) {
        if (shape.isGrid && to - from > 1) {
            throw shape.sharedCell(
                    input.ids[order[from]], input.ids[order[from + 1]], input.x[order[from]], input.y[order[from]]);
        }
        if (to - from > Level.CROWD) {
            // Every thread that writes it writes the same.
            level.hasCrowds = true;
            split(from, to);
        }
    }

    private void split(int from, int to) {
        int widest = 0;
        for (int axis = 1; axis < shape.axes; axis++) {
            widest = spread(axis, from, to) > spread(widest, from, to) ? axis : widest;
        }
        double[] along = input.along(widest);
        for (int at = from; at < to; at++) {
            keys[at] = along[order[at]];
        }
        int middle = (from + to) >>> 1;
        Selection.select(keys, order, from, to, middle);
        level.splitAt[middle] = keys[middle];
        level.splitAxis[middle] = (byte) widest;
        if (middle - from > Level.CROWD) {
            split(from, middle);
        }
        if (to - middle > Level.CROWD) {
            split(middle, to);
        }
    }

    private double spread(int axis, int from, int to) {
        double[] along = input.along(axis);
        double least = along[order[from]];
        double most = least;
        for (int at = from; at < to; at++) {
            least = Math.min(least, along[order[at]]);
            most = Math.max(most, along[order[at]]);
        }
        return most - least;
    }
}
