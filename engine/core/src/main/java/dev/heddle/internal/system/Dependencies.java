package dev.heddle.internal.system;

import dev.heddle.Stage;
import dev.heddle.internal.plan.Dependency;
import dev.heddle.internal.plan.Node;
import dev.heddle.internal.plan.StageGraph;
import dev.heddle.scheduler.JobGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Works out why a compiled stage is as it is. It reads only what was fixed in {@code build()}, so any thread may call
 * it.
 */
final class Dependencies {
    private Dependencies() {}

    static StageGraph of(Stage stage, List<Setup> byPosition, JobGraph graph) {
        List<Node> nodes = new ArrayList<>();
        List<Dependency> dependencies = new ArrayList<>();
        BitSet[] orderedAfter = new BitSet[byPosition.size()];
        for (Setup setup : byPosition) {
            int later = nodes.size();
            nodes.add(new Node(setup.name(), later, setup.context.isDirect(), setup.needsDriver()));
            orderedAfter[later] = new BitSet();
            for (int earlier = 0; earlier < later; earlier++) {
                if (graph.isConstrained(earlier, later)) {
                    orderedAfter[later].set(earlier);
                    orderedAfter[later].or(orderedAfter[earlier]);
                }
            }
            for (int earlier = 0; earlier < later; earlier++) {
                Access access = byPosition.get(earlier).access;
                boolean constrained = graph.isConstrained(earlier, later);
                if (constrained || access.conflictsWith(setup.access)) {
                    dependencies.add(new Dependency(
                            nodes.get(earlier),
                            nodes.get(later),
                            constrained,
                            access.conflictsWithLater(setup.access),
                            graph.hasEdge(earlier, later),
                            !orderedAfter[later].get(earlier)));
                }
            }
        }
        return new StageGraph(stage, List.copyOf(nodes), List.copyOf(dependencies), graph);
    }
}
