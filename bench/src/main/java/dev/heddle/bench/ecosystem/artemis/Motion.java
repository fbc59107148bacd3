package dev.heddle.bench.ecosystem.artemis;

import com.artemis.utils.IntBag;
import dev.heddle.bench.ecosystem.Chance;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.Terrain;
import dev.heddle.bench.ecosystem.Traits;
import dev.heddle.bench.ecosystem.Weather;
import dev.heddle.bench.ecosystem.artemis.Components.Position;
import dev.heddle.bench.ecosystem.artemis.Components.Steering;
import dev.heddle.bench.ecosystem.artemis.Components.Velocity;

/** The systems that turn steering into movement. */
final class Motion {
    private Motion() {}

    static final class Accelerate extends AnimalSystem {
        @Override
        protected void processSystem() {
            for (Species species : BOTH_SPECIES) {
                Traits traits = species.traits();
                IntBag animals = membersOf(species);
                int[] ids = animals.getData();
                for (int i = 0, size = animals.size(); i < size; i++) {
                    int id = ids[i];
                    Velocity velocity = velocities.get(id);
                    Steering wish = steerings.get(id);
                    float dx = velocity.dx + wish.dx + Chance.wander(random);
                    float dy = velocity.dy + wish.dy + Chance.wander(random);
                    float scale = traits.speedFactor(dx, dy);
                    velocity.dx = dx * scale;
                    velocity.dy = dy * scale;
                }
            }
        }
    }

    static final class Move extends AnimalSystem {
        @Override
        protected void processSystem() {
            Terrain terrain = habitat.terrain();
            Weather weather = habitat.weather();
            for (Species species : BOTH_SPECIES) {
                IntBag animals = membersOf(species);
                int[] ids = animals.getData();
                for (int i = 0, size = animals.size(); i < size; i++) {
                    int id = ids[i];
                    Position at = positions.get(id);
                    Velocity by = velocities.get(id);
                    at.x = terrain.wrap(at.x + by.dx + weather.windX());
                    at.y = terrain.wrap(at.y + by.dy + weather.windY());
                }
            }
        }
    }
}
