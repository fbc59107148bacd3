package dev.heddle.host.transform;

/**
 * A rotation, as a unit quaternion. Any thread may hold one.
 *
 * @param x the first imaginary part
 * @param y the second imaginary part
 * @param z the third imaginary part
 * @param w the real part
 */
public record Quat(float x, float y, float z, float w) {}
