package dev.heddle.bench.jmh.kotlin

import dev.heddle.Entity
import dev.heddle.Stage
import dev.heddle.SystemFactory
import dev.heddle.app.App
import dev.heddle.bench.jmh.ordinary.Program
import java.time.Duration

/** An app with one system, whose entities three tags spread over eight tables. */
abstract class KotlinProgram(system: SystemFactory, components: (Int) -> List<Any>) : Program {
    protected val app: App = App.builder().threads(1).addSystem(Stage.UPDATE, "work", system).build()

    protected val entities: List<Entity> = List(Program.ENTITIES) { number ->
        val tags = listOf(Red, Green, Blue).filterIndexed { bit, _ -> (number shr bit) and 1 != 0 }
        app.world().spawn(*(components(number) + tags).toTypedArray())
    }

    protected inline fun <reified T : Any> get(number: Int): T = app.world().get(entities[number], T::class.java)!!

    override fun frame() = app.advance(Duration.ZERO)

    override fun close() = app.close()
}
