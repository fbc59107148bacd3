// The manual quotes this. It stands here because this module has the Kotlin compiler.
package dev.heddle.bench.kotlin

import dev.heddle.Stage
import dev.heddle.SystemSetup
import dev.heddle.app.App

@JvmRecord data class Position(val x: Float, val y: Float)

@JvmRecord data class Velocity(val dx: Float, val dy: Float)

fun move(system: SystemSetup): Runnable {
    val movers = system.query()
    val position = movers.write(Position::class.java)
    val velocity = movers.read(Velocity::class.java)
    return Runnable {
        movers.parallelForEach { row ->
            val (x, y) = position[row]
            val (dx, dy) = velocity[row]
            position[row] = Position(x + dx, y + dy)
        }
    }
}

fun drift(): Position? =
    App.builder().addSystem(Stage.UPDATE, "move", ::move).build().use { app ->
        val scout = app.world().spawn(Position(0f, 0f), Velocity(1f, 2f))
        app.update()
        app.world().get(scout, Position::class.java)
    }
