package dev.heddle.host.transform;

/**
 * A translation or a scale. Any thread may hold one.
 *
 * @param x the first axis
 * @param y the second axis
 * @param z the third axis, which a 2D host may ignore
 */
public record Vec3(float x, float y, float z) {}
