package dev.heddle.bench.jmh.structure;

import static dev.heddle.bench.jmh.structure.Marks.DX;
import static dev.heddle.bench.jmh.structure.Marks.DY;
import static dev.heddle.bench.jmh.structure.Marks.DZ;
import static dev.heddle.bench.jmh.structure.Marks.Y;
import static dev.heddle.bench.jmh.structure.Marks.Z;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.utils.ImmutableArray;

/**
 * Numbered entities with a position and a velocity, in Ashley. The engine is the pooled one, which Ashley advises when
 * entities come and go often, with room for all of them. Changes are made between updates, where Ashley makes them at
 * once instead of queueing them first.
 */
final class AshleyMovers {
    public static final class Position implements Component {
        float x;
        float y;
        float z;
    }

    public static final class Velocity implements Component {
        float dx;
        float dy;
        float dz;
    }

    static final ComponentMapper<Position> POSITIONS = ComponentMapper.getFor(Position.class);

    final PooledEngine engine;
    final Entity[] entities;

    AshleyMovers(int count) {
        engine = new PooledEngine(count, count, count, count);
        entities = new Entity[count];
    }

    void spawn() {
        for (int number = 0; number < entities.length; number++) {
            Position p = engine.createComponent(Position.class);
            p.x = number;
            p.y = Y;
            p.z = Z;
            Velocity v = engine.createComponent(Velocity.class);
            v.dx = DX;
            v.dy = DY;
            v.dz = DZ;
            Entity entity = engine.createEntity().add(p).add(v);
            engine.addEntity(entity);
            entities[number] = entity;
        }
    }

    /** The entities with a position and this component, which the engine keeps up to date from now on. */
    ImmutableArray<Entity> family(Class<? extends Component> other) {
        return engine.getEntitiesFor(Family.all(Position.class, other).get());
    }
}
