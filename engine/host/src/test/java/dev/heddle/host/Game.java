package dev.heddle.host;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.host.collision.CollisionEnded;
import dev.heddle.host.collision.CollisionStarted;
import dev.heddle.host.collision.Collisions;
import dev.heddle.host.collision.Contacts;
import dev.heddle.host.export.Export;
import dev.heddle.host.export.Exports;
import dev.heddle.host.export.NodeType;
import dev.heddle.host.input.Actions;
import dev.heddle.host.input.Input;
import dev.heddle.host.input.Keys;
import dev.heddle.host.memory.MemoryHost;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.scene.NodeName;
import dev.heddle.host.scene.Protected;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.Teleport;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.host.transform.Vec3;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.random.RandomGenerator;

/**
 * A host that does at random all that a host can, and systems that fold all that they see, in the order in which they
 * see it, into one number. Two games of one seed play alike for as long as their apps do.
 */
final class Game {
    record Actor() {}

    record Speed(int speed) {}

    record Loot(int coins) {}

    record Digest(long value) {}

    private static final Duration STEP = Duration.ofMillis(10);

    final MemoryHost host = new MemoryHost();
    private final Random random;
    private final List<MemoryNode> nodes = new ArrayList<>();
    private int names;
    private boolean keyIsDown;
    private float strength;

    /** Whether physics also makes and breaks contacts after a step, whose reports then wait for the next frame. */
    boolean touchesAfterSteps = true;

    Game(int seed) {
        random = new Random(seed);
        for (int count = 0; count < 12; count++) {
            addNode("twin");
        }
    }

    App newApp(int threads, SyncMode mode) {
        return App.builder()
                .threads(threads)
                .alwaysParallel()
                .addPlugin(SceneMirror.of(host)
                        .withMarker("Actor", new Actor())
                        .withCarrier("Loot", node -> new Loot((Integer) host.propertyOf(node, "speed"))))
                .addPlugin(Exports.of(host)
                        .with(NodeType.named("Actor")
                                .with(Export.of(new Speed(1)).withAllFields())))
                .addPlugin(TransformSync.of(host).withMode(mode))
                .addPlugin(Collisions.of(host.physics()))
                .addPlugin(Input.of(host.input()).withActions("right"))
                .addResource(new Digest(0))
                .snapshotRules(rules -> rules.declare(Loot.class))
                .addSystem(Stage.FIXED_UPDATE, "step", Game::act)
                .addSystem(Stage.UPDATE, "frame", Game::act)
                .addSystem(Stage.FIRST, "early", system -> look(system.before(SceneMirror.DRAIN)))
                .addSystem(Stage.FIXED_POST_UPDATE, "look", Game::look)
                .onAdded(NodeRef.class, "arrival", system -> {
                    WriteResource<Digest> digest = system.writeResource(Digest.class);
                    return added -> fold(digest, added.entity());
                })
                .build();
    }

    private static void fold(WriteResource<Digest> digest, Object... seen) {
        digest.set(
                new Digest(digest.get().value() * 31 + List.of(seen).toString().hashCode()));
    }

    private static Runnable act(SystemSetup system) {
        Actions actions = Actions.of(system);
        RandomGenerator random = system.random();
        Commands commands = system.commands();
        Query actors = system.query().with(NodeRef.class);
        Read<Speed> speed = actors.read(Speed.class);
        Write<Transform> transform = actors.write(Transform.class);
        return () -> actors.forEach(row -> {
            Vec3 at = transform.get(row).translation();
            float x = at.x() + speed.get(row).speed() * actions.strength("right");
            transform.setIfDifferent(row, transform.get(row).withTranslation(new Vec3(x, at.y(), at.z())));
            switch (random.nextInt(150)) {
                case 0 -> commands.despawn(row.entity());
                case 1 -> commands.remove(row.entity(), NodeRef.class);
                case 2, 3 -> commands.insert(row.entity(), new Teleport());
                case 4, 5 -> commands.insert(row.entity(), new Protected());
                case 6, 7 -> commands.spawn(new Speed(0), transform.get(row));
                default -> {}
            }
        });
    }

    private static Runnable look(SystemSetup system) {
        WriteResource<Digest> digest = system.writeResource(Digest.class);
        ReadResource<Contacts> contacts = system.readResource(Contacts.class);
        MessageReader<CollisionStarted> starts = system.readMessages(CollisionStarted.class);
        MessageReader<CollisionEnded> ends = system.readMessages(CollisionEnded.class);
        Keys keys = Keys.of(system);
        Actions actions = Actions.of(system);
        Query all = system.query();
        Query changed = system.query().changed(NodeRef.class, NodeName.class, Transform.class);
        return () -> {
            all.forEach(row -> fold(digest, row.entity(), contacts.get().touching(row.entity())));
            changed.forEach(row -> fold(digest, row.entity()));
            starts.forEach(start -> fold(digest, start));
            ends.forEach(end -> fold(digest, end));
            fold(digest, contacts.get().started(), contacts.get().ended());
            fold(digest, keys.justPressed(1), keys.justReleased(1), keys.isHeld(1), keys.isHeld(2));
            fold(digest, actions.justPressed("right"), actions.justReleased("right"));
        };
    }

    /** Changes the scene, and drives a frame with up to two steps. */
    void playFrame(App app) {
        for (int count = random.nextInt(5); count > 0; count--) {
            change(app);
        }
        playSteps(app, random.nextInt(3));
    }

    void playSteps(App app, int steps) {
        app.beginFrame(STEP);
        for (int done = 0; done < steps; done++) {
            app.runFixedStep(STEP);
            move();
            if (touchesAfterSteps) {
                touchOrSeparate();
            }
        }
        app.endFrame();
    }

    /** Whether some entity's node has been destroyed since the last drain. */
    boolean hasDeadNodes(App app) {
        Query mirrored = app.world().query();
        Read<NodeRef> reference = mirrored.read(NodeRef.class);
        List<MemoryNode> all = new ArrayList<>();
        mirrored.forEach(row -> all.add((MemoryNode) reference.get(row).node()));
        return !all.stream().allMatch(host::isAlive);
    }

    /** Tells a new app what is held, as a host in a new process would. */
    void repeatInput() {
        host.setKey(1, keyIsDown);
        host.setAction("right", strength);
    }

    private void change(App app) {
        MemoryNode node = anyNode();
        switch (random.nextInt(14)) {
            case 0, 1, 2 -> addNode("node " + names++);
            case 3 -> host.attach(node, withSpeed(host.newNode("loot", "Loot")));
            case 4 -> host.rename(node, "node " + names++);
            case 5 -> reparent(node);
            case 6 -> host.destroy(leafUnder(node));
            case 7 -> host.detach(leafUnder(node));
            case 8 -> move();
            case 9 -> {
                keyIsDown = random.nextBoolean();
                strength = random.nextInt(3) / 2f;
                repeatInput();
            }
            case 10 -> despawnThroughTheInbox(app);
            default -> touchOrSeparate();
        }
    }

    private void despawnThroughTheInbox(App app) {
        List<Entity> named = new ArrayList<>();
        app.world().query().with(NodeName.class).forEach(row -> named.add(row.entity()));
        int chosen = random.nextInt(30);
        if (chosen < named.size()) {
            app.inbox().submit(commands -> commands.despawn(named.get(chosen)));
        }
    }

    private MemoryNode withSpeed(MemoryNode node) {
        host.setProperty(node, "speed", random.nextInt(9));
        return node;
    }

    private MemoryNode addNode(String name) {
        MemoryNode node = withSpeed(host.newNode(name, random.nextBoolean() ? "Actor" : "Prop"));
        host.attach(
                nodes.isEmpty() || random.nextInt(3) > 0 ? host.root() : nodes.get(random.nextInt(nodes.size())), node);
        nodes.add(node);
        return node;
    }

    private MemoryNode anyNode() {
        nodes.removeIf(node -> !isUnder(node, host.root()));
        return nodes.size() < 4 ? addNode("node " + names++) : nodes.get(random.nextInt(nodes.size()));
    }

    private boolean isUnder(MemoryNode node, MemoryNode top) {
        return node != null && host.isAlive(node) && (node == top || isUnder(host.parentOf(node), top));
    }

    private MemoryNode leafUnder(MemoryNode node) {
        return host.childrenOf(node).isEmpty() || random.nextInt(4) == 0
                ? node
                : leafUnder(host.childrenOf(node).get(0));
    }

    private void reparent(MemoryNode node) {
        MemoryNode parent = anyNode();
        if (!isUnder(parent, node) && !Objects.equals(host.parentOf(node), parent)) {
            host.attach(parent, node);
        }
    }

    private void move() {
        MemoryNode node = anyNode();
        Vec3 at = host.transformOf(node).translation();
        host.move(node, host.transformOf(node).withTranslation(new Vec3(at.x(), at.y() + random.nextFloat(), 0)));
    }

    private void touchOrSeparate() {
        MemoryNode one = anyNode();
        MemoryNode other = anyNode();
        List<MemoryNode> partners = host.physics().touching(one);
        if (!partners.isEmpty() && random.nextBoolean()) {
            host.separate(one, partners.get(0));
        } else if (one != other) {
            host.touch(one, other);
        }
    }

    /** Where each node of the tree is. */
    List<String> scene() {
        return nodes.stream()
                .filter(node -> isUnder(node, host.root()))
                .map(node -> node + " " + host.transformOf(node))
                .toList();
    }
}
