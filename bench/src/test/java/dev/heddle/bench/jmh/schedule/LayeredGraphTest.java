package dev.heddle.bench.jmh.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bench.jmh.schedule.LayeredGraph.Node;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeredGraphTest {
    @Test
    void theSpeedUpIsBoundByTheThreadsOrByTheDearestChain() {
        Node source = new Node(List.of(), 0, 10);
        Node cheapReader = new Node(List.of(0), 1, 20);
        Node dearReader = new Node(List.of(0), 2, 30);
        Node overwriter = new Node(List.of(), 0, 5);
        Node secondOverwriter = new Node(List.of(), 0, 5);
        Node bystander = new Node(List.of(), 3, 50);
        LayeredGraph graph = new LayeredGraph(List.of(source, cheapReader, dearReader, overwriter, secondOverwriter));
        assertThat(graph.allowedSpeedUp(1)).isEqualTo(1);
        assertThat(graph.allowedSpeedUp(2)).isEqualTo(70.0 / 50);
        assertThat(new LayeredGraph(List.of(source, dearReader, bystander)).allowedSpeedUp(8))
                .isEqualTo(90.0 / 50);
    }

    @Test
    void theAnswerChangesExactlyWhenASwappedPairConflicts() {
        List<Node> nodes = LayeredGraph.generate(1).nodes().subList(0, 21);
        for (Node first : nodes) {
            for (Node second : nodes.subList(nodes.indexOf(first) + 1, nodes.size())) {
                long[] inOrder = new LayeredGraph(List.of(first, second)).cellsAfter(2);
                long[] swapped = new LayeredGraph(List.of(second, first)).cellsAfter(2);
                assertThat(Arrays.equals(inOrder, swapped))
                        .as("%s and %s", first, second)
                        .isNotEqualTo(first.conflictsWith(second));
            }
        }
    }
}
