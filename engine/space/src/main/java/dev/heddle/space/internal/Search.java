package dev.heddle.space.internal;

import java.util.Arrays;

/**
 * One thread's searches in continuous space: it chooses the cells, descends the trees of crowded ones, and tests their
 * points.
 */
public final class Search extends Hits {
    /**
     * Rounding may put a point that passes the exact test just beyond the reach, by far less than this part of the
     * numbers involved.
     */
    private static final double MARGIN = 1e-12;

    private final SortedIndex sorted;
    private final Shape shape;
    private final Points points;

    // All by axis.
    private final double[] period = new double[3];
    private final double[] centre = new double[3];
    private final double[] reach = new double[3];
    private final int[] firstCell = new int[3];
    private final int[] cellCount = new int[3];

    // The box that a search is for, and that of the part of a tree that it is in.
    private final double[] boxMin = new double[3];
    private final double[] boxMax = new double[3];
    private final double[] nodeMin = new double[3];
    private final double[] nodeMax = new double[3];

    private boolean isBox;

    /** The greatest squared distance that passes. */
    private double limit;

    /** How many of the nearest are wanted, or {@link Integer#MAX_VALUE} for all. */
    private int wanted;

    private double[] distances = {};

    @SuppressWarnings("UnusedVariable") // Storing it keeps the compiler from dropping the reads.
    private double prefetched;

    public Search(SortedIndex index) {
        super(index);
        sorted = index;
        shape = index.shape;
        points = index.points;
        Arrays.setAll(period, shape::period);
    }

    public void findWithin(double radius) {
        if (!findInOpenPlane(checked(radius))) {
            findUpTo(checked(radius), Integer.MAX_VALUE);
        }
        sorted.searched(radius);
    }

    /**
     * The usual search, in one piece: in a plane, away from edges that wrap, and in one level with no crowds. It says
     * whether it applied.
     */
    private boolean findInOpenPlane(double radius) {
        Level level = sorted.levels[0];
        double far = radius + level.slack + MARGIN * (radius + Math.abs(x) + Math.abs(y));
        if (shape.axes != 2
                || sorted.levelCount > 1
                || level.hasCrowds
                || (shape.wraps && (x < far || y < far || x + far >= period[0] || y + far >= period[1]))) {
            return false;
        }
        crossesEdge = false;
        limit = radius * radius;
        int[] starts = level.starts;
        int columns = level.cells[0];
        int left = level.cellAlong(0, x - far);
        int width = level.cellAlong(0, x + far) + 1 - left;
        int first = level.cellAlong(1, y - far) * columns + left;
        int last = level.cellAlong(1, y + far) * columns + left;
        double[] xs = points.x;
        double[] ys = points.y;

        int candidates = sorted.size - level.to;
        double touched = 0;
        for (int cell = first; cell <= last; cell += columns) {
            candidates += starts[cell + width] - starts[cell];
            // Reading each line's first point now lets all their cache misses overlap.
            touched += xs[starts[cell]] + ys[starts[cell]];
        }
        prefetched = touched;
        int[] found = roomFor(candidates);
        double centreX = x;
        double centreY = y;
        double most = limit;
        int total = 0;
        int beforeOwn = 0;
        for (int cell = first; cell <= last; cell += columns) {
            int start = starts[cell];
            beforeOwn = start <= own ? total : beforeOwn;
            total = addWithin(xs, ys, start, starts[cell + width], centreX, centreY, most, found, total);
        }
        beforeOwn = level.to <= own ? total : beforeOwn;
        count = addWithin(xs, ys, level.to, sorted.size, centreX, centreY, most, found, total);
        dropOwn(beforeOwn);
        return true;
    }

    private static int addWithin(
            double[] xs, double[] ys, int from, int to, double x, double y, double limit, int[] found, int count) {
        int total = count;
        for (int place = from; place < to; place++) {
            double dx = xs[place] - x;
            double dy = ys[place] - y;
            found[total] = place;
            total += passes(dx * dx + dy * dy, limit);
        }
        return total;
    }

    private double checked(double radius) {
        if (!(radius >= 0)) {
            throw new IllegalArgumentException(
                    "The radius of a search in " + shape + " is " + radius + "; give 0 or more.");
        }
        return Math.min(radius, 4 * Shape.FARTHEST);
    }

    private void findUpTo(double radius, int most) {
        isBox = false;
        limit = radius * radius;
        wanted = most;
        reach[0] = radius;
        reach[1] = radius;
        reach[2] = radius;
        visitLevels();
    }

    /** Looks ever further until it has enough. The hits end up nearest first. */
    public void findNearest(int most, double radius) {
        if (most < 0) {
            throw new IllegalArgumentException(
                    "A search in " + shape + " asks for the nearest " + most + "; give 0 or more.");
        }
        double furthest = checked(radius);
        Level main = sorted.levels[0];
        double cell = 0;
        for (int axis = 0; axis < shape.axes; axis++) {
            cell = Math.max(cell, (main.max[axis] - main.min[axis]) / main.cells[axis]);
        }
        int possible = Math.min(most, sorted.size - (own == Points.NOWHERE ? 0 : 1));
        double tried = cell > 0 && possible < sorted.size / 2 ? cell * Math.sqrt((possible + 1) / 8.0) : furthest;
        for (boolean isLast = possible == 0; !isLast; tried *= 2) {
            count = 0;
            findUpTo(Math.min(tried, furthest), possible);
            isLast = count >= possible || tried >= furthest;
        }
        keepNearest();
        Selection.sort(distances, places, 0, count);
        sorted.searched(count > 0 ? Math.sqrt(distances[count - 1]) : furthest);
    }

    private void keepNearest() {
        distances = distances.length >= count ? distances : new double[places.length];
        for (int hit = 0; hit < count; hit++) {
            distances[hit] = squaredDistanceTo(places[hit]);
        }
        if (count >= wanted && count > 0) {
            Selection.select(distances, places, 0, count, wanted - 1);
            count = wanted;
            // Only one that is nearer can matter now, which also passes over a heap of points that all lie in one spot.
            limit = Math.nextDown(distances[wanted - 1]);
        }
    }

    /** Sets one side of the box that {@link #findInBox} looks in, and returns its middle. */
    public double bound(int axis, double min, double max) {
        if (!(min <= max)) {
            throw new IllegalArgumentException(
                    "A box in " + shape + " runs from " + min + " to " + max + "; give the lower corner first.");
        }
        double low = Math.max(min, -Shape.FARTHEST);
        double high = Math.min(max, Shape.FARTHEST);
        boolean isWhole = high - low >= period[axis];
        boxMin[axis] = isWhole ? 0 : shape.ofCentre(axis, low);
        boxMax[axis] = isWhole ? period[axis] : high + (boxMin[axis] - low);
        reach[axis] = (boxMax[axis] - boxMin[axis]) / 2;
        return boxMin[axis] + reach[axis];
    }

    public void findInBox() {
        isBox = true;
        limit = Double.MAX_VALUE;
        wanted = Integer.MAX_VALUE;
        visitLevels();
        sorted.searched(Math.min(reach[0], reach[1]));
    }

    private void visitLevels() {
        centre[0] = x;
        centre[1] = y;
        centre[2] = z;
        crossesEdge = shape.wraps && (nearsEdge(0) || nearsEdge(1) || (shape.axes == 3 && nearsEdge(2)));
        for (int level = 0; level < sorted.levelCount; level++) {
            visit(sorted.levels[level]);
        }
        if (sorted.firstUnsorted() < sorted.size) {
            test(sorted.firstUnsorted(), sorted.size);
        }
    }

    private boolean nearsEdge(int axis) {
        double far = reach[axis] + MARGIN * period[axis];
        return centre[axis] < far || centre[axis] + far >= period[axis];
    }

    private double reachIn(Level level, int axis) {
        return reach[axis]
                + level.slack
                + MARGIN * (reach[axis] + (shape.wraps ? period[axis] : Math.abs(centre[axis])));
    }

    private void visit(Level level) {
        if (!chooseCells(level, 0) || !chooseCells(level, 1) || (shape.axes == 3 && !chooseCells(level, 2))) {
            return;
        }
        int columns = level.cells[0];
        int end = firstCell[0] + cellCount[0];
        for (int layers = shape.axes == 3 ? cellCount[2] : 1, layer = firstCell[2]; layers > 0; layers--) {
            for (int lines = cellCount[1], line = firstCell[1]; lines > 0; lines--) {
                int start = (layer * level.cells[1] + line) * columns;
                visit(level, start + firstCell[0], start + Math.min(end, columns));
                if (end > columns) {
                    visit(level, start, start + end - columns);
                }
                line = line + 1 < level.cells[1] ? line + 1 : 0;
            }
            layer = layer + 1 < level.cells[2] ? layer + 1 : 0;
        }
    }

    /**
     * Finds the cells within reach along an axis, which may go on past the last to the first. It says whether there are
     * any.
     */
    private boolean chooseCells(Level level, int axis) {
        double far = reachIn(level, axis);
        double low = centre[axis] - far;
        double high = centre[axis] + far;
        if (shape.wraps && (low < 0 || high >= period[axis])) {
            firstCell[axis] = level.cellAlong(axis, low < 0 ? low + period[axis] : low);
            int last = level.cellAlong(axis, low < 0 ? high : high - period[axis]);
            cellCount[axis] = level.cells[axis] - Math.max(0, firstCell[axis] - last - 1);
            return true;
        }
        firstCell[axis] = level.cellAlong(axis, low);
        cellCount[axis] = level.cellAlong(axis, high) - firstCell[axis] + 1;
        return high >= level.min[axis] && low <= level.max[axis];
    }

    private void visit(Level level, int fromCell, int toCell) {
        int[] starts = level.starts;
        if (!level.hasCrowds || starts[toCell] - starts[fromCell] <= Level.CROWD) {
            test(starts[fromCell], starts[toCell]);
        } else {
            visitCrowds(level, fromCell, toCell);
        }
    }

    private void visitCrowds(Level level, int fromCell, int toCell) {
        System.arraycopy(level.min, 0, nodeMin, 0, 3);
        System.arraycopy(level.max, 0, nodeMax, 0, 3);
        int[] starts = level.starts;
        int untested = starts[fromCell];
        for (int cell = fromCell; cell < toCell; cell++) {
            if (starts[cell + 1] - starts[cell] > Level.CROWD) {
                test(untested, starts[cell]);
                descend(level, starts[cell] - level.from, starts[cell + 1] - level.from);
                untested = starts[cell + 1];
            }
        }
        test(untested, starts[toCell]);
    }

    /** The nearer half comes first, so that a search for the nearest can pass over the other. */
    private void descend(Level level, int from, int to) {
        if (!isWithinReach(level)) {
            return;
        }
        if (to - from <= Level.CROWD) {
            test(level.from + from, level.from + to);
            return;
        }
        int middle = (from + to) >>> 1;
        int axis = level.splitAxis[middle];
        double split = level.splitAt[middle];
        boolean lowerFirst = gap(axis, nodeMin[axis], split) <= gap(axis, split, nodeMax[axis]);
        for (int half = 0; half < 2; half++) {
            boolean isLower = lowerFirst == (half == 0);
            double[] side = isLower ? nodeMax : nodeMin;
            double outer = side[axis];
            side[axis] = split;
            descend(level, isLower ? from : middle, isLower ? middle : to);
            side[axis] = outer;
        }
    }

    private double gap(int axis, double low, double high) {
        double at = centre[axis];
        return at < low
                ? Math.min(low - at, period[axis] - (high - at))
                : at > high ? Math.min(at - high, period[axis] - (at - low)) : 0;
    }

    private boolean isWithinReach(Level level) {
        double squared = 0;
        for (int axis = 0; axis < shape.axes; axis++) {
            double gap = gap(axis, nodeMin[axis], nodeMax[axis]);
            if (gap > reachIn(level, axis)) {
                return false;
            }
            // Without slack this is rounded as the test of a point is, so it needs no margin.
            double least = level.slack == 0 ? gap : Math.max(0, gap - (reachIn(level, axis) - reach[axis]));
            squared += least * least;
        }
        return squared <= limit;
    }

    private void test(int from, int to) {
        int[] found = roomFor(to - from);
        if (isBox) {
            testInBox(from, to, found);
        } else if (shape.axes == 3) {
            testAnywhere(from, to, found);
        } else if (crossesEdge) {
            testAcrossEdges(from, to, found);
        } else {
            testInPlane(from, to, found);
        }
        if (count > wanted) {
            keepNearest();
        }
    }

    /** 1 if a squared distance is at most the limit, and otherwise 0. */
    private static int passes(double squared, double limit) {
        return (int) (~Double.doubleToRawLongBits(limit - squared) >>> 63);
    }

    private void testInPlane(int from, int to, int[] found) {
        double[] xs = points.x;
        double[] ys = points.y;
        int total = count;
        for (int place = from; place < to; place++) {
            double dx = xs[place] - x;
            double dy = ys[place] - y;
            found[total] = place;
            total += passes(dx * dx + dy * dy, limit) & differs(place, own);
        }
        count = total;
    }

    private void testAcrossEdges(int from, int to, int[] found) {
        double[] xs = points.x;
        double[] ys = points.y;
        double width = period[0];
        double height = period[1];
        int total = count;
        for (int place = from; place != to; place++) {
            double dx = apart(xs[place] - x, width);
            double dy = apart(ys[place] - y, height);
            found[total] = place;
            total += passes(dx * dx + dy * dy, limit) & differs(place, own);
        }
        count = total;
    }

    private void testAnywhere(int from, int to, int[] found) {
        int total = count;
        for (int place = from; place < to; place++) {
            found[total] = place;
            total += passes(squaredDistanceTo(place), limit) & differs(place, own);
        }
        count = total;
    }

    private double squaredDistanceTo(int place) {
        double dx = apart(points.x[place] - x, period[0]);
        double dy = apart(points.y[place] - y, period[1]);
        double dz = apart(points.z(place) - z, period[2]);
        return dx * dx + dy * dy + dz * dz;
    }

    private static double apart(double offset, double period) {
        double direct = Math.abs(offset);
        return direct > period / 2 ? period - direct : direct;
    }

    private void testInBox(int from, int to, int[] found) {
        for (int place = from; place < to; place++) {
            if (isInBox(0, points.x[place])
                    && isInBox(1, points.y[place])
                    && (shape.axes == 2 || isInBox(2, points.z[place]))) {
                found[count++] = place;
            }
        }
    }

    private boolean isInBox(int axis, double coordinate) {
        return (coordinate >= boxMin[axis] && coordinate <= boxMax[axis]) || coordinate <= boxMax[axis] - period[axis];
    }
}
