package dev.heddle.host.transform;

/** Compares and merges transforms axis by axis. A rotation counts as one axis. */
final class Merge {
    /** Hosts that keep a matrix get a slightly different scale and rotation back out of it. */
    private static final float TOLERANCE = 1e-5f;

    private Merge() {}

    static boolean agree(Transform one, Transform other) {
        return agree(one.translation(), other.translation(), 0)
                && agree(one.rotation(), other.rotation())
                && agree(one.scale(), other.scale(), TOLERANCE);
    }

    /** Lays the axes on which a transform differs from the shadow over another. */
    static Transform movesOf(Transform moved, Transform shadow, Transform onto) {
        return new Transform(
                movesOf(moved.translation(), shadow.translation(), onto.translation(), 0),
                agree(moved.rotation(), shadow.rotation()) ? onto.rotation() : moved.rotation(),
                movesOf(moved.scale(), shadow.scale(), onto.scale(), TOLERANCE));
    }

    private static Vec3 movesOf(Vec3 moved, Vec3 shadow, Vec3 onto, float tolerance) {
        return new Vec3(
                agree(moved.x(), shadow.x(), tolerance) ? onto.x() : moved.x(),
                agree(moved.y(), shadow.y(), tolerance) ? onto.y() : moved.y(),
                agree(moved.z(), shadow.z(), tolerance) ? onto.z() : moved.z());
    }

    private static boolean agree(Vec3 one, Vec3 other, float tolerance) {
        return agree(one.x(), other.x(), tolerance)
                && agree(one.y(), other.y(), tolerance)
                && agree(one.z(), other.z(), tolerance);
    }

    private static boolean agree(Quat one, Quat other) {
        return agree(one, other, 1) || agree(one, other, -1);
    }

    private static boolean agree(Quat one, Quat other, float sign) {
        return agree(one.x(), sign * other.x(), TOLERANCE)
                && agree(one.y(), sign * other.y(), TOLERANCE)
                && agree(one.z(), sign * other.z(), TOLERANCE)
                && agree(one.w(), sign * other.w(), TOLERANCE);
    }

    /** A NaN agrees with itself, or its node would count as moving for good. */
    private static boolean agree(float one, float other, float tolerance) {
        return Math.abs(one - other) <= tolerance || Float.compare(one, other) == 0;
    }
}
