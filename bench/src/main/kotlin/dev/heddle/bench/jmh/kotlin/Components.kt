package dev.heddle.bench.jmh.kotlin

import dev.heddle.Entity
import kotlin.math.sqrt

@JvmRecord
data class Vec(val x: Float, val y: Float, val z: Float = 0f) {
    val length: Float
        get() = sqrt(x * x + y * y + z * z)

    operator fun plus(other: Vec) = Vec(x + other.x, y + other.y, z + other.z)

    operator fun minus(other: Vec) = Vec(x - other.x, y - other.y, z - other.z)

    operator fun times(factor: Float) = Vec(x * factor, y * factor, z * factor)

    fun mark() = x + 3.0 * y + 7.0 * z

    companion object {
        val ZERO = Vec(0f, 0f)
    }
}

fun Vec.capped(max: Float): Vec {
    val length = length
    return if (length > max) this * (max / length) else this
}

@JvmRecord
data class At(val v: Vec)

@JvmRecord
data class Speed(val v: Vec = Vec.ZERO)

@JvmRecord
data class Thrust(val v: Vec)

@JvmRecord
data class Goal(val entity: Entity)

/** No workload has it. It is here for the test that Kotlin's checks leave a record its columns. */
@JvmRecord
data class Checked(val v: Vec, val name: String, val maybe: Vec?, val items: List<String>) {
    init {
        require(v.x >= 0 && name.isNotEmpty()) { "$name is out of bounds at $v." }
    }
}

// A Kotlin record must have a field, so tags are objects.
data object Red

data object Green

data object Blue
