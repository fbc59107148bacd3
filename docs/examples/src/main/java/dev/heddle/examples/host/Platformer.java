package dev.heddle.examples.host;

import dev.heddle.Commands;
import dev.heddle.External;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.host.NodeRef;
import dev.heddle.host.Nodes;
import dev.heddle.host.collision.CollisionStarted;
import dev.heddle.host.export.Export;
import dev.heddle.host.export.Exports;
import dev.heddle.host.export.Hint;
import dev.heddle.host.export.NodeType;
import dev.heddle.host.export.Property;
import dev.heddle.host.input.Actions;
import dev.heddle.host.input.Input;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.host.transform.Vec3;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A game on the {@link SpriteHost}. */
final class Platformer {
    record Player() {}

    record Speed(float value) {}

    record Weapon(String kind) {}

    record Coin(int worth) {}

    record Enemy() {}

    record Loot(int coins) {}

    private Platformer() {}

    static NodeType[] nodeTypes() {
        NodeType player = NodeType.of(Export.of(new Player()))
                .with(Export.of(new Speed(250)).with(Property.named("speed").withField("value")))
                .with(Export.of(new Weapon("Axe"))
                        .with(Property.named("kind").withHint(Hint.ENUMERATION).withHintText("Axe,Bow")));
        NodeType pickup = NodeType.named("Pickup").with(Export.of(new Coin(1)).withAllFields());
        return new NodeType[] {player, pickup};
    }

    static App build(SpriteHost host) {
        SceneMirror<Sprite> mirror = SceneMirror.of(host)
                .withMarker("Enemy", new Enemy())
                .withCarrier("Loot", sprite -> new Loot((Integer) sprite.properties.getOrDefault("coins", 1)));
        return App.builder()
                .addPlugin(mirror)
                .addPlugin(Exports.of(host).with(nodeTypes()))
                .addPlugin(TransformSync.of(host))
                .addPlugin(Input.withoutHost().withActions("left", "right"))
                .addSystem(Stage.FIXED_UPDATE, "walk", Platformer::walk)
                .addSystem(Stage.UPDATE, "glow", system -> glow(system, host))
                .addObserver(CollisionStarted.class, "collect", Platformer::collect)
                .build();
    }

    static void runFrame(App app, Duration delta, int steps, Duration step) {
        app.beginFrame(delta);
        for (int done = 0; done < steps; done++) {
            app.runFixedStep(step);
            // The host's physics takes its own step here.
        }
        app.endFrame();
    }

    static Runnable walk(SystemSetup system) {
        Actions actions = Actions.of(system);
        ReadResource<Time> time = system.readResource(Time.class);
        Query players = system.query().with(Player.class);
        Read<Speed> speed = players.read(Speed.class);
        Write<Transform> transform = players.write(Transform.class);
        return () -> players.forEach(row -> {
            float dx = actions.axis("left", "right")
                    * speed.get(row).value()
                    * time.get().deltaSeconds();
            Vec3 at = transform.get(row).translation();
            transform.set(row, transform.get(row).withTranslation(new Vec3(at.x() + dx, at.y(), at.z())));
        });
    }

    static Runnable glow(SystemSetup system, SpriteHost host) {
        Nodes<Sprite> nodes = Nodes.of(system, host);
        Query loaded = system.query().added(Loot.class);
        Read<NodeRef> reference = loaded.read(NodeRef.class);
        External<Boolean> outside = system.external(Boolean.class);
        return () -> loaded.forEach(row -> outside.read(() -> {
            Sprite sprite = nodes.nodeOf(reference.get(row));
            if (sprite != null) {
                sprite.properties.put("glowing", true);
            }
            return sprite != null;
        }));
    }

    static Consumer<CollisionStarted> collect(SystemSetup system) {
        Query coins = system.query().with(Coin.class);
        Commands commands = system.commands();
        return hit -> Stream.of(hit.first(), hit.second())
                .filter(entity -> coins.get(entity) != null)
                .forEach(commands::despawn);
    }
}
