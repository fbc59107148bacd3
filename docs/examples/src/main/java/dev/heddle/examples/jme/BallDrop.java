package dev.heddle.examples.jme;

import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.control.GhostControl;
import com.jme3.bullet.control.PhysicsControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.host.collision.CollisionEnded;
import dev.heddle.host.collision.CollisionStarted;
import dev.heddle.host.collision.Collisions;
import dev.heddle.host.input.Input;
import dev.heddle.host.scene.NodeName;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.TransformSync;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A level in which a ball falls through a sensor onto a floor, and a bullet flies into a wall. It tells what touches
 * what.
 */
final class BallDrop {
    record Bullet() {}

    final JmeHost host;
    final Node ball = body("ball", new RigidBodyControl(new SphereCollisionShape(0.5f), 1), 0, 5);
    final Node bullet = body("bullet", new RigidBodyControl(new SphereCollisionShape(0.1f), 1), 5, 2);
    final Node sensor = body("sensor", new GhostControl(new BoxCollisionShape(1, 0.25f, 1)), 0, 3);
    final Node floor = body("floor", new RigidBodyControl(new BoxCollisionShape(20, 0.5f, 20), 0), 0, -0.5f);
    final Node wall = body("wall", new RigidBodyControl(new BoxCollisionShape(0.5f, 2, 2), 0), 7, 2.1f);

    private final Map<Entity, String> names = new HashMap<>();

    private BallDrop(JmeHost host) {
        this.host = host;
    }

    static BallDrop loadInto(Node root) {
        BallDrop level = new BallDrop(new JmeHost(root));
        level.bullet.setUserData(JmeScene.TYPES, "Bullet");
        level.bullet.getControl(RigidBodyControl.class).setLinearVelocity(new Vector3f(10, 0, 0));
        List.of(level.floor, level.wall, level.sensor, level.ball, level.bullet).forEach(root::attachChild);
        return level;
    }

    private static Node body(String name, PhysicsControl control, float x, float y) {
        Node node = new Node(name);
        node.setLocalTranslation(x, y, 0);
        node.addControl(control);
        return node;
    }

    App.Builder builder(Consumer<String> narrator) {
        return App.builder()
                .addPlugin(SceneMirror.of(host.scene()).withMarker("Bullet", new Bullet()))
                .addPlugin(TransformSync.of(host.scene()).withMode(SyncMode.TWO_WAY))
                .addPlugin(Collisions.of(host.physics()))
                .addPlugin(Input.of(host.input()))
                .addObserver(CollisionStarted.class, "spend bullets", BallDrop::spendBullets)
                .onAdded(
                        NodeName.class,
                        "learn names",
                        system ->
                                added -> names.put(added.entity(), added.value().value()))
                .addObserver(
                        CollisionStarted.class,
                        "tell starts",
                        system -> start -> narrator.accept(both(start.first(), start.second()) + " touch"))
                .addObserver(
                        CollisionEnded.class,
                        "tell ends",
                        system -> end -> narrator.accept(both(end.first(), end.second()) + " part"));
    }

    private static Consumer<CollisionStarted> spendBullets(SystemSetup system) {
        Query bullets = system.query().with(Bullet.class);
        Commands commands = system.commands();
        return hit -> Stream.of(hit.first(), hit.second())
                .filter(entity -> bullets.get(entity) != null)
                .forEach(commands::despawn);
    }

    private String both(Entity one, Entity other) {
        return Stream.of(one, other).map(names::get).sorted().collect(Collectors.joining(" and "));
    }
}
