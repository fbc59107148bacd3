// The kinds of class that the manual speaks of, for its test.
package dev.heddle.bench.kotlin

data class Plain(val points: Int)

data object Asleep

enum class Awake { TAG }

@JvmRecord data class Named(val name: String, val at: Position)
