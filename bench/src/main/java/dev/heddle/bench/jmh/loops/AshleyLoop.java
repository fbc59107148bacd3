package dev.heddle.bench.jmh.loops;

import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;

/** An Ashley system that holds its family's entities, for a loop by index. */
@SuppressWarnings("NullAway.Init")
abstract class AshleyLoop extends EntitySystem {
    private final Family family;
    ImmutableArray<Entity> members;

    AshleyLoop(Family family) {
        this.family = family;
    }

    @Override
    public void addedToEngine(Engine engine) {
        members = engine.getEntitiesFor(family);
    }
}
