package dev.heddle.bench.jmh.structure;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.heddle.bench.jmh.structure.DominionMovers.Position;
import java.util.stream.LongStream;

/**
 * Dominion adding and removing a component with prepared modifiers. It defers nothing, and its queries need no upkeep.
 */
final class DominionAddRemove implements Change {
    record Health(int points) {}

    private final Dominion dominion;
    private final Entity[] entities;
    private final Composition.ByAdding1AndRemoving<Health> adding;
    private final Composition.ByRemoving removing;

    DominionAddRemove(int count) {
        DominionMovers movers = new DominionMovers(count);
        movers.spawn();
        dominion = movers.dominion;
        entities = movers.entities;
        adding = dominion.composition().byAdding1AndRemoving(Health.class);
        removing = dominion.composition().byRemoving(Health.class);
    }

    @Override
    public void apply() {
        for (int number = 0; number < entities.length; number++) {
            dominion.modifyEntity(adding.withValue(entities[number], new Health(number)));
        }
    }

    @Override
    public void undo() {
        for (Entity entity : entities) {
            dominion.modifyEntity(removing.withValue(entity));
        }
    }

    @Override
    public LongStream matches() {
        return dominion.findCompositionsWith(Position.class, Health.class).stream()
                .mapToLong(
                        found -> Marks.ofHealth(found.comp1().x(), found.comp2().points()));
    }
}
