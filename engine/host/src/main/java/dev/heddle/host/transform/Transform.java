package dev.heddle.host.transform;

import static java.util.Objects.requireNonNull;

/**
 * The component that places an entity relative to its parent. Any thread may hold one.
 *
 * @param translation where it is
 * @param rotation how it is turned
 * @param scale how it is stretched
 */
public record Transform(Vec3 translation, Quat rotation, Vec3 scale) {
    /** At the parent's origin, neither turned nor stretched. */
    public static final Transform IDENTITY = new Transform(new Vec3(0, 0, 0), new Quat(0, 0, 0, 1), new Vec3(1, 1, 1));

    /**
     * Holds the three parts.
     *
     * @throws NullPointerException if one is null
     */
    public Transform {
        requireNonNull(translation, "The translation is null.");
        requireNonNull(rotation, "The rotation is null.");
        requireNonNull(scale, "The scale is null.");
    }

    /** A copy with another translation. */
    public Transform withTranslation(Vec3 newTranslation) {
        return new Transform(newTranslation, rotation, scale);
    }

    /** A copy with another rotation. */
    public Transform withRotation(Quat newRotation) {
        return new Transform(translation, newRotation, scale);
    }

    /** A copy with another scale. */
    public Transform withScale(Vec3 newScale) {
        return new Transform(translation, rotation, newScale);
    }
}
