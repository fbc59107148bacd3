package dev.heddle.bench.failover;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.cluster.MoveTo;
import dev.heddle.cluster.Node;
import dev.heddle.cluster.Publish;
import java.util.ArrayList;
import java.util.List;

/**
 * A world that writes down each input and publishes its line. For every fourth it also moves a token to the next world.
 */
record Book(int number, int worlds) implements Plugin {
    /** @param code differs from that of every other input to any world */
    record Input(long code) {}

    record Written(int line, long code) {}

    record Token(long code) {}

    record Lines(List<Long> codes) {}

    record Audit() {}

    record Contents(List<Long> lines, List<Long> tokens) {}

    static String idOf(int number) {
        return "book-" + number;
    }

    static boolean hasToken(long code) {
        return code % 4 == 0;
    }

    static Node.Builder node(int worlds) {
        return Node.builder(id -> new Book(Integer.parseInt(id.substring("book-".length())), worlds))
                .release(1)
                .addQuestion(Audit.class, (world, audit) -> contentsOf(world));
    }

    private static Contents contentsOf(World world) {
        Query tokens = world.query();
        Read<Token> token = tokens.read(Token.class);
        List<Long> codes = new ArrayList<>();
        tokens.forEach(row -> codes.add(token.get(row).code()));
        return new Contents(world.resource(Lines.class).codes(), codes);
    }

    @Override
    public void addTo(App.Builder app) {
        app.addResource(new Lines(new ArrayList<>())).snapshotRules(rules -> rules.declare(Token.class));
        app.addObserver(Input.class, "write", system -> {
            World world = system.world();
            return input -> {
                List<Long> lines = world.resource(Lines.class).codes();
                world.trigger(new Publish(new Written(lines.size(), input.code())));
                lines.add(input.code());
                if (hasToken(input.code())) {
                    world.trigger(
                            new MoveTo(idOf((number + 1) % worlds), List.of(world.spawn(new Token(input.code())))));
                }
            };
        });
    }
}
