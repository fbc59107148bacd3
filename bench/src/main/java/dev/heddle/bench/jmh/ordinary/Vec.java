package dev.heddle.bench.jmh.ordinary;

/** A vector with the methods that every game gives it. */
record Vec(float x, float y, float z) {
    static final Vec ZERO = new Vec(0, 0, 0);

    Vec plus(Vec other) {
        return new Vec(x + other.x, y + other.y, z + other.z);
    }

    Vec minus(Vec other) {
        return new Vec(x - other.x, y - other.y, z - other.z);
    }

    Vec times(float factor) {
        return new Vec(x * factor, y * factor, z * factor);
    }

    float length() {
        return (float) Math.sqrt(x * x + y * y + z * z);
    }

    Vec capped(float max) {
        float length = length();
        return length > max ? times(max / length) : this;
    }

    double mark() {
        return x + 3.0 * y + 7.0 * z;
    }
}
