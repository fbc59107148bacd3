package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.World;
import dev.heddle.app.Plugin;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Opens a database of format 1, as H2's {@code SCRIPT} wrote it out while its node was running. The file holds the
 * names of this class's records, and the frames of its plugin, so neither may change.
 */
class StoredJournalTest {
    record Add(int number) {}

    record Forward(String to, int number) {}

    record Numbers(List<Integer> values) {}

    record Ask() {}

    static Plugin counting() {
        return app -> app.addResource(new Numbers(new ArrayList<>()))
                .addObserver(Add.class, "add", system -> {
                    World world = system.world();
                    return add -> {
                        world.resource(Numbers.class).values().add(add.number());
                        world.trigger(new Publish(add));
                    };
                })
                .addObserver(Forward.class, "forward", system -> {
                    World world = system.world();
                    return forward -> world.trigger(new SendTo(forward.to(), new Add(forward.number())));
                });
    }

    static Node.Builder node(Node.Builder builder, String url) {
        return builder.database(url).release(1).addQuestion(Ask.class, (world, ask) -> world.resource(Numbers.class));
    }

    private static List<Integer> numbersOf(Node node, String world) {
        return node.ask(world, new Ask(), Numbers.class).join().values();
    }

    @Test
    void formatOneOpensWhole() throws Exception {
        String url = Journals.inMemory();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("RUNSCRIPT FROM 'classpath:/dev/heddle/cluster/version1.journal.sql'");
        }
        try (Node node = node(Node.builder(id -> counting()), url).start()) {
            // "awake" has 1 in its checkpoint and 2 in a frame after it. It had sent 4 to "late", which could not
            // start.
            // It had also sent 5 to "asleep", and the file lacks the frame in which it heard that that had arrived.
            Shop.await(() -> node.runningWorlds().containsAll(List.of("awake", "late")));
            node.send("awake", new Forward("late", 6)).join();
            node.send("awake", new Forward("asleep", 7)).join();
            Shop.await(() -> numbersOf(node, "late").contains(6)
                    && numbersOf(node, "asleep").contains(7));

            assertThat(numbersOf(node, "awake")).containsExactly(1, 2);
            assertThat(numbersOf(node, "late")).containsExactly(4, 6);
            assertThat(numbersOf(node, "asleep")).containsExactly(3, 5, 7);
        }
    }
}
