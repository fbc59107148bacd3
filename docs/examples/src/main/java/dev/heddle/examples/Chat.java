package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.WriteResource;
import dev.heddle.app.Plugin;
import dev.heddle.cluster.Delivery;
import dev.heddle.cluster.Node;
import dev.heddle.cluster.Publish;
import java.util.List;
import java.util.function.Consumer;

/** A chat room on a cluster. */
public final class Chat {
    record Say(String text) {}

    record Lines(int count) {}

    record CountLines() {}

    private Chat() {}

    static Plugin room(String id) {
        return app -> app.addResource(new Lines(0)).addObserver(Say.class, "hear", system -> {
            WriteResource<Lines> lines = system.writeResource(Lines.class);
            Commands commands = system.commands();
            return say -> {
                lines.set(new Lines(lines.get().count() + 1));
                commands.trigger(new Publish(say));
            };
        });
    }

    static Node.Builder node() {
        return Node.builder(Chat::room).addQuestion(CountLines.class, (world, question) -> world.resource(Lines.class));
    }

    public static void main(String[] args) throws Exception {
        try (Node node = node().start()) {
            System.out.println(greet(node, say -> {}));
        }
    }

    static Lines greet(Node node, Consumer<Say> listener) {
        node.subscribe("lobby", Say.class, listener, () -> System.out.println("Some lines were missed."))
                .join();
        Delivery delivery = node.send("lobby", new Say("Hello")).join();
        if (!delivery.isAcknowledged()) {
            throw new IllegalStateException(delivery.reason());
        }
        return node.ask("lobby", new CountLines(), Lines.class).join();
    }

    static Node.Builder inProduction(String ownAddress, String databaseUrl) {
        return node().listenOn(ownAddress)
                .seeds(List.of("10.0.0.1:2552", "10.0.0.2:2552"))
                .database(databaseUrl)
                .release(1);
    }
}
