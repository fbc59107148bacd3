package dev.heddle.space.internal;

import dev.heddle.Entity;
import java.util.Arrays;

/** Entities and their coordinates, in numbered places. */
public final class Points {
    public static final int NOWHERE = -1;

    public long[] ids = {};
    public double[] x = {};
    public double[] y = {};

    /** Empty in a plane. */
    public double[] z = {};

    private final int axes;

    /** By the slot of an entity. An entry counts only if its place has that very entity. */
    int[] placeBySlot = {};

    public Points(int axes) {
        this.axes = axes;
    }

    static int grown(int length) {
        return length + Math.max(16, length / 4);
    }

    public void reserve(int count) {
        if (count > ids.length) {
            int length = grown(count);
            x = Arrays.copyOf(x, length);
            y = Arrays.copyOf(y, length);
            z = axes == 3 ? Arrays.copyOf(z, length) : z;
            ids = Arrays.copyOf(ids, length);
        }
    }

    void reserveSlot(int slot) {
        if (slot >= placeBySlot.length) {
            placeBySlot = Arrays.copyOf(placeBySlot, grown(slot + 1));
        }
    }

    static int slotOf(long id) {
        return Entity.fromBits(id).slot();
    }

    double[] along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public double z(int place) {
        return axes == 3 ? z[place] : 0;
    }

    public void set(int place, long id, double atX, double atY, double atZ) {
        ids[place] = id;
        x[place] = atX;
        y[place] = atY;
        if (axes == 3) {
            z[place] = atZ;
        }
    }

    void copy(int place, Points target, int targetPlace) {
        target.set(targetPlace, ids[place], x[place], y[place], z(place));
    }

    /** An entity's place among the first so many, or {@link #NOWHERE}. */
    int find(long id, int count) {
        int slot = slotOf(id);
        int place = slot >= 0 && slot < placeBySlot.length ? placeBySlot[slot] : count;
        return place < count && ids[place] == id && id != 0 ? place : NOWHERE;
    }
}
