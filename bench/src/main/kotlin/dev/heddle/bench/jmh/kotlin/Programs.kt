package dev.heddle.bench.jmh.kotlin

import dev.heddle.SystemSetup
import dev.heddle.bench.jmh.ordinary.Program
import java.util.Random

private const val DRAG = 0.5f
private const val TOP_SPEED = 5f
private const val STEP = 0.25f

class Vectors : KotlinProgram(::fly, { listOf(At(Vec.ZERO), Speed(), Thrust(thrustOf(it))) }) {
    override fun stateOf(number: Int) = get<At>(number).v.mark()
}

private fun thrustOf(number: Int) = Vec(if (number % 3 == 0) 4f else 1f, 1f, -0.5f)

private fun fly(system: SystemSetup): Runnable {
    val flyers = system.query()
    val at = flyers.write(At::class.java)
    val speed = flyers.write(Speed::class.java)
    val thrust = flyers.read(Thrust::class.java)
    return Runnable {
        flyers.forEach { row ->
            val v = (speed[row].v * DRAG + thrust[row].v).capped(TOP_SPEED)
            speed[row] = Speed(v)
            at[row] = at[row].let { it.copy(v = it.v + v * STEP) }
        }
    }
}

class ForLoop : KotlinProgram(::moveByFor, ::mover) {
    override fun stateOf(number: Int) = get<At>(number).v.mark()
}

class ForEach : KotlinProgram(::moveByForEach, ::mover) {
    override fun stateOf(number: Int) = get<At>(number).v.mark()
}

private fun mover(number: Int) = listOf(At(Vec.ZERO), Speed(Vec((number % 5).toFloat(), 1f, 2f)))

private fun moveByFor(system: SystemSetup): Runnable {
    val movers = system.query()
    val at = movers.write(At::class.java)
    val speed = movers.read(Speed::class.java)
    return Runnable {
        for (row in movers) {
            at[row] = At(at[row].v + speed[row].v)
        }
    }
}

/** Kotlin takes its own `forEach` here and not the query's, and compiles it to a `for` loop. */
private fun moveByForEach(system: SystemSetup): Runnable {
    val movers = system.query()
    val at = movers.write(At::class.java)
    val speed = movers.read(Speed::class.java)
    return Runnable { movers.forEach { at[it] = At(at[it].v + speed[it].v) } }
}

class Chase : KotlinProgram(::chase, { listOf(At(Vec(it.toFloat(), (it % 100).toFloat(), 1f)), Speed()) }) {
    init {
        val targets = Random(1).ints(Program.ENTITIES.toLong(), 0, Program.ENTITIES).toArray()
        entities.forEachIndexed { number, entity -> app.world().insert(entity, Goal(entities[targets[number]])) }
    }

    override fun stateOf(number: Int) = get<Speed>(number).v.mark()
}

private fun chase(system: SystemSetup): Runnable {
    val chasers = system.query()
    val at = chasers.read(At::class.java)
    val goal = chasers.read(Goal::class.java)
    val speed = chasers.write(Speed::class.java)
    val places = system.query()
    val place = places.read(At::class.java)
    return Runnable {
        chasers.forEach { row ->
            places[goal[row].entity]?.let { target -> speed[row] = Speed(place[target].v - at[row].v) }
        }
    }
}
