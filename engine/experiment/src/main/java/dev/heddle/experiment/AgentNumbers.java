package dev.heddle.experiment;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The resource that numbers live agents in the order of their births. A component would change the order in which loops
 * visit them, and so the model's results. Files hold this record by its name and those of its fields.
 */
record AgentNumbers(AtomicLong last, LinkedHashMap<Entity, Long> byEntity) {
    static AgentNumbers of(World world) {
        if (world.findResource(AgentNumbers.class).isEmpty()) {
            world.insertResource(new AgentNumbers(new AtomicLong(), new LinkedHashMap<>()));
        }
        return world.resource(AgentNumbers.class);
    }

    void add(Entity agent) {
        byEntity.computeIfAbsent(agent, newborn -> last.incrementAndGet());
    }

    static void follow(App.Builder app, Set<Class<?>> agentTypes) {
        app.snapshotRules(rules -> rules.declare(AgentNumbers.class));
        for (Class<?> type : agentTypes) {
            app.onAdded(type, "heddle.collect.birth " + type.getName(), system -> {
                World world = system.world();
                return birth -> of(world).add(birth.entity());
            });
            app.onRemoved(type, "heddle.collect.death " + type.getName(), system -> {
                World world = system.world();
                return death -> {
                    if (agentTypes.stream().noneMatch(other -> world.has(death.entity(), other))) {
                        of(world).byEntity.remove(death.entity());
                    }
                };
            });
        }
    }
}
