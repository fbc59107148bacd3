package dev.heddle.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class HandoverTest {
    record Player(int number) {}

    record Noise() {}

    private static final int PLAYERS = 6;

    private static final class Zone {
        App app = build();
        byte[] checkpoint;

        private static App build() {
            return App.builder()
                    .threads(1)
                    .inboxCapacity(2)
                    .addPlugin(Handover::addTo)
                    .snapshotRules(rules -> rules.declare(Player.class))
                    .build();
        }

        void save() throws IOException {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            Snapshot.take(app).writeTo(file);
            checkpoint = file.toByteArray();
        }

        /** All since the checkpoint is lost, what waits in the inbox too. */
        void crash() throws IOException {
            app.close();
            app = build();
            Snapshot.readFrom(new ByteArrayInputStream(checkpoint)).restoreInto(app);
        }

        void saveAndSend(Zone other) throws IOException {
            save();
            Handover.sendAfterCheckpoint(app.world(), other.app.inbox());
        }

        List<Entity> players() {
            return app.world()
                    .query()
                    .with(Player.class)
                    .parallelCollect(Collectors.mapping(Row::entity, Collectors.toList()));
        }
    }

    @Test
    void playersWhoGoBackAndForthThroughFloodsAndCrashesAreNeitherLostNorDoubled() throws IOException {
        int moved = 0;
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            List<Zone> zones = List.of(new Zone(), new Zone());
            zones.get(0).app.world().spawnBatch(PLAYERS, Player::new);
            for (Zone zone : zones) {
                zone.save();
            }
            for (int turn = 0; turn < 120; turn++) {
                int side = random.nextInt(2);
                Zone zone = zones.get(side);
                switch (random.nextInt(8)) {
                    case 0 -> zone.crash();
                    case 1 -> zone.app.inbox().send(new Noise());
                    case 2 ->
                        zone.players().stream()
                                .findFirst()
                                .ifPresent(player -> Handover.leave(zone.app.world(), "zone " + side, player));
                    case 3, 4 -> zone.saveAndSend(zones.get(1 - side));
                    default -> zone.app.update();
                }
            }
            for (int turn = 0; turn < 60; turn++) {
                zones.get(turn % 2).app.update();
                zones.get(turn % 2).saveAndSend(zones.get(1 - turn % 2));
            }

            assertThat(zones.stream()
                            .flatMap(zone -> zone.players().stream()
                                    .map(player -> zone.app
                                            .world()
                                            .get(player, Player.class)
                                            .number())))
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
            assertThat(zones)
                    .allMatch(zone ->
                            zone.app.world().entityCount() == zone.players().size());
            moved += zones.get(1).players().size();
            zones.forEach(zone -> zone.app.close());
        }
        assertThat(moved).isPositive();
    }
}
