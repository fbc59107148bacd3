package dev.heddle.bench.models.mason;

import dev.heddle.bench.models.Schelling;
import java.util.stream.IntStream;
import sim.field.grid.ObjectGrid2D;
import sim.util.Bag;
import sim.util.IntBag;

/** {@link Schelling} on an {@link ObjectGrid2D}. */
@SuppressWarnings("serial") // Never checkpointed.
public final class MasonSchelling extends MasonModel {
    private static final class Agent {
        int x;
        int y;
        int group;
        boolean happy;
    }

    private final Schelling.Parameters parameters;
    private final boolean scansArray;
    private final ObjectGrid2D town;
    private final Bag agents = new Bag();
    private final Bag found = new Bag();
    private final IntBag xs = new IntBag();
    private final IntBag ys = new IntBag();

    /**
     * With {@code scansArray} it writes its own loop over the grid's array, and so uses nothing of MASON's but that and
     * its random numbers.
     */
    public MasonSchelling(Schelling.Parameters parameters, long seed, boolean scansArray) {
        super(seed);
        this.parameters = parameters;
        this.scansArray = scansArray;
        town = new ObjectGrid2D(parameters.size(), parameters.size());
        for (int number = 0; number < parameters.agents(); number++) {
            Agent agent = new Agent();
            agent.group = number % 2;
            settle(agent);
            agents.add(agent);
        }
    }

    private void settle(Agent agent) {
        do {
            agent.x = random.nextInt(parameters.size());
            agent.y = random.nextInt(parameters.size());
        } while (town.field[agent.x][agent.y] != null);
        town.field[agent.x][agent.y] = agent;
    }

    @Override
    void step() {
        agents.shuffle(random);
        for (int index = 0; index < agents.numObjs; index++) {
            Agent agent = (Agent) agents.objs[index];
            // Both counts include the agent itself.
            agent.happy = (scansArray ? alikeInArray(agent) : alikeInBag(agent)) - 1 >= parameters.needed();
            if (!agent.happy) {
                int x = agent.x;
                int y = agent.y;
                settle(agent);
                town.field[x][y] = null;
            }
        }
    }

    private int alikeInBag(Agent agent) {
        town.getNeighborsMaxDistance(agent.x, agent.y, parameters.radius(), false, found, xs, ys);
        int alike = 0;
        for (int index = 0; index < found.numObjs; index++) {
            alike += found.objs[index] instanceof Agent other && other.group == agent.group ? 1 : 0;
        }
        return alike;
    }

    private int alikeInArray(Agent agent) {
        int radius = parameters.radius();
        int alike = 0;
        for (int x = Math.max(0, agent.x - radius); x <= Math.min(parameters.size() - 1, agent.x + radius); x++) {
            for (int y = Math.max(0, agent.y - radius); y <= Math.min(parameters.size() - 1, agent.y + radius); y++) {
                alike += town.field[x][y] instanceof Agent other && other.group == agent.group ? 1 : 0;
            }
        }
        return alike;
    }

    @Override
    public Schelling.Result measure() {
        return new Schelling.Result(IntStream.range(0, agents.numObjs)
                        .filter(index -> ((Agent) agents.objs[index]).happy)
                        .count()
                / (double) agents.numObjs);
    }
}
