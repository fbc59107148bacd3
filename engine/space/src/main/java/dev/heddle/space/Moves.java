package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.RandomStream;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.space.internal.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Moves on a {@link Grid} that all agents make at once, where no two may end in one cell. It is for the thread that
 * runs its system, outside parallel loops.
 *
 * @param <P> the position component
 */
public final class Moves<P> {
    private record Wish(Entity agent, int cell) {}

    /** Marks a cell that has an occupant. */
    private static final int TAKEN = -1;

    private final Grid<P> grid;
    private final Layout<P> layout;
    private final Query members;
    private final Write<P> position;
    private final RandomStream lots;

    /** By cell: how many want it, or {@link #TAKEN}. */
    private final int[] rivals;

    Moves(Grid<P> grid, Layout<P> layout, SystemSetup system) {
        this.grid = grid;
        this.layout = layout;
        members = system.query();
        var unused = layout.select(members);
        position = members.write(layout.position());
        lots = system.randomStream("moves on " + layout.shape().name);
        rivals = new int[layout.shape().width() * layout.shape().height()];
    }

    /**
     * Asks each agent, in a parallel loop, for the cell that it wants, and then moves them. A cell can be had only if
     * it was empty at the start. Of those who want it, one is drawn by lot, the same at any thread count, and the
     * others stay where they are.
     *
     * @param wish gives null for an agent that stays
     * @return how many have moved
     * @throws IllegalStateException if an agent that is no member wants to move, or one wants a cell outside a bounded
     *     grid
     */
    public int forEach(Query agents, Function<? super Row, ? extends @Nullable P> wish) {
        List<Wish> wishes = agents.parallelCollect(Collector.of(
                ArrayList<Wish>::new,
                (list, row) -> {
                    P wanted = wish.apply(row);
                    if (wanted != null) {
                        list.add(new Wish(row.entity(), cellOf(wanted, row.entity())));
                    }
                },
                (earlier, later) -> {
                    earlier.addAll(later);
                    return earlier;
                }));
        Arrays.fill(rivals, 0);
        members.parallelForEach(row -> rivals[cellOf(position.get(row), row.entity())] = TAKEN);
        Map<Integer, Entity> winners = new LinkedHashMap<>();
        for (Wish next : wishes) {
            if (members.get(next.agent) == null) {
                throw new IllegalStateException(next.agent + " wants to move, but is not in " + layout.shape()
                        + ". Narrow the query to the grid's members.");
            }
            // The nth to ask takes over with a chance of one in n, which leaves all with the same chance.
            if (rivals[next.cell] != TAKEN && lots.nextInt(++rivals[next.cell]) == 0) {
                winners.put(next.cell, next.agent);
            }
        }
        int width = layout.shape().width();
        winners.forEach((cell, agent) ->
                position.set(requireNonNull(members.get(agent)), grid.cellAt(cell % width, cell / width)));
        return winners.size();
    }

    private int cellOf(P cell, Entity agent) {
        Shape shape = layout.shape();
        return ((int) shape.admit(1, layout.coordinates().y(cell), agent.bits())) * shape.width()
                + (int) shape.admit(0, layout.coordinates().x(cell), agent.bits());
    }
}
