package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import dev.heddle.bench.ecosystem.Chance;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.Terrain;
import dev.heddle.bench.ecosystem.Traits;
import dev.heddle.bench.ecosystem.Weather;
import dev.heddle.bench.ecosystem.dominion.Components.Position;
import dev.heddle.bench.ecosystem.dominion.Components.Steering;
import dev.heddle.bench.ecosystem.dominion.Components.Velocity;
import java.util.SplittableRandom;

/** The systems that turn steering into movement. */
final class Motion {
    private Motion() {}

    static Runnable accelerate(Dominion dominion, Species species, SplittableRandom random) {
        Results<With2<Velocity, Steering>> animals =
                Components.only(species, dominion.findCompositionsWith(Velocity.class, Steering.class));
        Traits traits = species.traits();
        return () -> {
            for (With2<Velocity, Steering> animal : animals) {
                Velocity velocity = animal.comp1();
                Steering wish = animal.comp2();
                float dx = velocity.dx + wish.dx + Chance.wander(random);
                float dy = velocity.dy + wish.dy + Chance.wander(random);
                float scale = traits.speedFactor(dx, dy);
                velocity.dx = dx * scale;
                velocity.dy = dy * scale;
            }
        };
    }

    static Runnable move(Dominion dominion, Habitat habitat) {
        Results<With2<Position, Velocity>> animals = dominion.findCompositionsWith(Position.class, Velocity.class);
        return () -> {
            Terrain terrain = habitat.terrain();
            Weather weather = habitat.weather();
            for (With2<Position, Velocity> animal : animals) {
                Position at = animal.comp1();
                Velocity by = animal.comp2();
                at.x = terrain.wrap(at.x + by.dx + weather.windX());
                at.y = terrain.wrap(at.y + by.dy + weather.windY());
            }
        };
    }
}
