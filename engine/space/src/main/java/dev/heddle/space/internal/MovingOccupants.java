package dev.heddle.space.internal;

import java.util.Arrays;

/**
 * An index of a grid whose occupants move one at a time. Each cell has a list that is linked both ways, and an entity's
 * place is its slot.
 */
public final class MovingOccupants extends Index implements Changeable {
    private static final int NONE = Points.NOWHERE;

    private final Points input = new Points(2);
    private final int[] first;
    private int[] next = {};
    private int[] previous = {};

    public MovingOccupants(Shape shape) {
        super(shape);
        first = new int[shape.width() * shape.height()];
        Arrays.fill(first, NONE);
    }

    @Override
    public Points input() {
        return input;
    }

    @Override
    public void reset(int count) {
        for (int place = 0; place < size; place++) {
            if (points.ids[place] != 0) {
                first[cellOf(place)] = NONE;
                points.ids[place] = 0;
            }
        }
        size = 0;
        for (int place = count - 1; place >= 0; place--) {
            add(input.ids[place], input.x[place], input.y[place], 0);
        }
    }

    private int cellOf(int place) {
        return ((int) points.y[place]) * shape.width() + (int) points.x[place];
    }

    @Override
    public int find(long id) {
        int slot = Points.slotOf(id);
        return slot >= 0 && slot < size && points.ids[slot] == id && id != 0 ? slot : NONE;
    }

    @Override
    public boolean tryMove(int place, double x, double y, double z) {
        return points.x[place] == x && points.y[place] == y;
    }

    @Override
    public void remove(int place) {
        if (previous[place] == NONE) {
            first[cellOf(place)] = next[place];
        } else {
            next[previous[place]] = next[place];
        }
        if (next[place] != NONE) {
            previous[next[place]] = previous[place];
        }
        points.ids[place] = 0;
    }

    @Override
    public void add(long id, double x, double y, double z) {
        int place = Points.slotOf(id);
        if (place >= next.length) {
            points.reserve(place + 1);
            previous = Arrays.copyOf(previous, points.ids.length);
            next = Arrays.copyOf(next, points.ids.length);
        }
        int cell = ((int) y) * shape.width() + (int) x;
        int other = first[cell];
        if (other != NONE) {
            if (shape.onePerCell) {
                throw shape.sharedCell(points.ids[other], id, x, y);
            }
            previous[other] = place;
        }
        points.set(place, id, x, y, 0);
        next[place] = other;
        previous[place] = NONE;
        first[cell] = place;
        size = Math.max(size, place + 1);
    }

    @Override
    void collect(int corner, int columns, int lines, Hits hits) {
        if (shape.onePerCell) {
            hits.addOccupants(first, corner, columns, lines);
            return;
        }
        for (int line = 0, start = corner; line < lines; line++, start += shape.width()) {
            for (int cell = start; cell < start + columns; cell++) {
                for (int place = first[cell]; place != NONE; place = next[place]) {
                    hits.add(place);
                }
            }
        }
    }

    @Override
    public boolean isEmpty(int cell) {
        return first[cell] == NONE;
    }
}
