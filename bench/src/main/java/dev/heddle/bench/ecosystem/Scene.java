package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Velocity;
import java.nio.FloatBuffer;

/** A compact copy of what can be seen of the world at one moment, which outlives its app. */
public final class Scene {
    /** Is told where an animal is, and its velocity. */
    @FunctionalInterface
    public interface Onlooker {
        void see(float x, float y, float dx, float dy);
    }

    private static final int FLOATS_PER_ANIMAL = 4;

    private final Terrain terrain;
    private final float[] lushness;
    private final float[] prey;
    private final float[] predators;

    Scene(World world) {
        terrain = world.resource(Terrain.class);
        lushness = world.resource(Grass.class).lushness();
        prey = copy(Species.PREY.select(world.query()));
        predators = copy(Species.PREDATOR.select(world.query()));
    }

    /** The width of the world, which is square. */
    public float side() {
        return terrain.side();
    }

    /** How much grass stands at a point, from 0 to 1, blended between the middles of the four nearest cells. */
    public double grassAt(double x, double y) {
        double across = x / Rules.SIGHT - 0.5;
        double down = y / Rules.SIGHT - 0.5;
        int column = (int) Math.floor(across);
        int line = (int) Math.floor(down);
        return blend(
                blend(grassIn(column, line), grassIn(column + 1, line), across - column),
                blend(grassIn(column, line + 1), grassIn(column + 1, line + 1), across - column),
                down - line);
    }

    public void forEach(Species species, Onlooker onlooker) {
        float[] animals = species == Species.PREY ? prey : predators;
        for (int at = 0; at < animals.length; at += FLOATS_PER_ANIMAL) {
            onlooker.see(animals[at], animals[at + 1], animals[at + 2], animals[at + 3]);
        }
    }

    private float grassIn(int column, int line) {
        return lushness[terrain.wrappedCell(column, line)];
    }

    private static double blend(double from, double to, double part) {
        return from + (to - from) * part;
    }

    private static float[] copy(Query animals) {
        Read<Position> position = animals.read(Position.class);
        Read<Velocity> velocity = animals.read(Velocity.class);
        float[] floats = new float[animals.count() * FLOATS_PER_ANIMAL];
        FloatBuffer copy = FloatBuffer.wrap(floats);
        animals.forEach(row -> {
            Position at = position.get(row);
            Velocity heading = velocity.get(row);
            copy.put(at.x()).put(at.y()).put(heading.dx()).put(heading.dy());
        });
        return floats;
    }
}
