package dev.heddle.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import dev.heddle.space.Space;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The components of the tests, and a server and a client with no link between them. */
final class Game {
    record At(int x, int y) {}

    record Health(int points) {}

    record Gold(long coins) {}

    record HeldBy(Entity holder) {}

    record OwnedBy(Entity owner) {}

    record Party(int number) {}

    record Stealth(int level) {}

    record Eyes(int level) {}

    record Banner() {}

    record Hit(Entity target, int number) {}

    static final int SIDE = 60;
    static final Space<At> SPACE = Space.plane("field", At.class, At::x, At::y).wrapping(SIDE, SIDE);
    static final List<Class<?>> SENT = List.of(At.class, Health.class, Gold.class, HeldBy.class, Banner.class);
    static final Schema SCHEMA = Schema.of(SENT.toArray(Class<?>[]::new)).withEvent(Hit.class, Hit::target);

    private Game() {}

    static Replication.Builder rules() {
        return Replication.builder(SCHEMA)
                .space(SPACE)
                .goesWith(HeldBy.class, HeldBy::holder)
                .onlyFor(OwnedBy.class, OwnedBy::owner)
                .everywhere(Banner.class)
                .ownerOnly(Gold.class)
                .sharedWithin(Party.class, Party::number, Health.class)
                .rule(Eyes.class, Stealth.class, (eyes, stealth) -> eyes.level >= stealth.level);
    }

    static final class Client implements AutoCloseable {
        final Mirror mirror;
        final App app;

        final List<Integer> hits = new ArrayList<>();

        final List<Object> inserted = new ArrayList<>();

        Client(Schema schema) {
            mirror = new Mirror(schema);
            app = App.builder()
                    .threads(1)
                    .addObserver(Hit.class, "hit", system -> hit -> hits.add(hit.number))
                    .onAdded(Health.class, "added", system -> added -> inserted.add(added.value()))
                    .onReplaced(Health.class, "replaced", system -> replaced -> inserted.add(replaced.newValue()))
                    .build();
            // So that its ids differ from the server's.
            app.world().spawnBatch(7, number -> new Party(number)).forEach(app.world()::despawn);
        }

        boolean apply(byte[] message) {
            try {
                return mirror.apply(app.world(), message);
            } catch (BadMessageException refused) {
                throw new UncheckedIOException(refused);
            }
        }

        /** Its entities in view, with the server's ids in place of its own. */
        Map<Entity, Set<Object>> state(Collection<Entity> everOnServer) {
            Map<Entity, Entity> onServer = new HashMap<>();
            everOnServer.forEach(
                    entity -> mirror.localOf(entity.bits()).ifPresent(local -> onServer.put(local, entity)));
            Map<Entity, Set<Object>> state = new HashMap<>();
            Set<Entity> unexplained = new HashSet<>(Inspect.entities(app.world()));
            for (Entity local : Inspect.entities(app.world())) {
                for (Object component : Inspect.componentsOf(app.world(), local)) {
                    if (component instanceof HeldBy held && held.holder != null) {
                        assertThat(app.world().isAlive(held.holder)).isTrue();
                        unexplained.remove(held.holder);
                    }
                    if (component instanceof Mirrored) {
                        unexplained.remove(local);
                    } else {
                        state.computeIfAbsent(onServer.get(local), first -> new HashSet<>())
                                .add(
                                        component instanceof HeldBy held
                                                ? new HeldBy(onServer.get(held.holder))
                                                : component);
                    }
                }
            }
            assertThat(unexplained).as("neither in view nor pointed at").isEmpty();
            return state;
        }

        @Override
        public void close() {
            app.close();
        }
    }
}
