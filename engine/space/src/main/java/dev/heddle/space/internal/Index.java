package dev.heddle.space.internal;

/** Where the members of a space are. Any number of threads may search it while none changes it. */
public abstract class Index {
    public final Shape shape;
    public final Points points;

    /** Rises whenever members come, go or move. */
    public int version;

    /** The places below this may be in use. */
    int size;

    Index(Shape shape) {
        this.shape = shape;
        points = new Points(shape.axes);
    }

    /** An entity's place, or {@link Points#NOWHERE}. */
    public int find(long id) {
        return points.find(id, size);
    }

    /** Starts a search around an entity, and says whether that is a member. */
    boolean centre(long id, Hits hits) {
        int place = find(id);
        if (place != Points.NOWHERE) {
            hits.begin(points.x[place], points.y[place], points.z(place), place);
        }
        return place != Points.NOWHERE;
    }

    public int size() {
        return size;
    }

    /** Adds those in a rectangle of a grid's cells to the hits. */
    abstract void collect(int corner, int columns, int lines, Hits hits);

    /** Whether a grid's cell is empty. */
    public abstract boolean isEmpty(int cell);
}
