package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import dev.heddle.replication.BadMessageException;
import dev.heddle.replication.Mirror;
import dev.heddle.replication.Mirrored;
import dev.heddle.replication.Replication;
import dev.heddle.replication.Viewer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RealmTest {
    @Test
    void aPlayerSeesItsOwnBagWhatOthersHoldAndItsPartysHealth() throws BadMessageException {
        Replication replication = Realm.replication();
        try (App server = App.builder().addPlugin(replication).build();
                App client = App.builder().build()) {
            World world = server.world();
            Realm.InParty party = new Realm.InParty(world.spawn());
            Entity player = world.spawn(new Realm.Position(0, 0), party);
            Entity stranger = world.spawn(new Realm.Position(9.999f, 0));
            world.spawn(new Realm.Position(900, 0), new Realm.Health(7), party);
            world.spawn(new Realm.Item("sword"), new Realm.HeldBy(stranger));
            world.spawn(new Realm.Item("map"), new Realm.HeldBy(world.spawn(new Realm.BagOf(player))));
            world.spawn(new Realm.Item("poison"), new Realm.HeldBy(world.spawn(new Realm.BagOf(stranger))));
            List<byte[]> messages = new ArrayList<>();
            Viewer viewer = Realm.admit(replication, player, messages::add);
            server.update();
            Realm.receive(new Mirror(Realm.SCHEMA), client, messages.get(0), viewer::acknowledge);
            assertThat(Inspect.entities(client.world()).stream()
                            .flatMap(entity -> Inspect.componentsOf(client.world(), entity).stream()))
                    .filteredOn(component -> !(component instanceof Mirrored || component instanceof Realm.HeldBy))
                    .containsExactlyInAnyOrder(
                            new Realm.Position(0, 0),
                            new Realm.Position(10, 0),
                            new Realm.Health(7),
                            new Realm.Item("sword"),
                            new Realm.Item("map"));
        }
    }
}
