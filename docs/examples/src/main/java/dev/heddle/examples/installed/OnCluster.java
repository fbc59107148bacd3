package dev.heddle.examples.installed;

import dev.heddle.cluster.Node;
import java.io.IOException;
import java.util.stream.Stream;

/** Starts a node with no settings, and prints how many of its inputs were acknowledged. */
public final class OnCluster {
    record Knock() {}

    private OnCluster() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (Node node = Node.builder(id -> app -> app.addObserver(Knock.class, "hear", system -> knock -> {}))
                .start()) {
            System.out.println(Stream.of("a", "b", "c")
                    .filter(world -> node.send(world, new Knock()).join().isAcknowledged())
                    .count());
        }
    }
}
