package dev.heddle.bench.jmh.host;

import dev.heddle.host.scene.SceneHost;
import dev.heddle.host.scene.TreeChanges;
import dev.heddle.host.transform.Quat;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformHost;
import dev.heddle.host.transform.Vec3;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cheapest host there can be: nodes under one root, in a tree that never changes. It counts its writes. */
final class FlatScene implements SceneHost<FlatScene.Node>, TransformHost<FlatScene.Node> {
    /** It keeps a translation alone, in fields of its own as an engine's node would. */
    static final class Node {
        float x;
        float y;
        float z;
    }

    private static final Quat UNTURNED = Transform.IDENTITY.rotation();
    private static final Vec3 UNSCALED = Transform.IDENTITY.scale();

    private final Node root = new Node();
    final List<Node> nodes;
    long writes;

    FlatScene(int count) {
        nodes = Stream.generate(Node::new).limit(count).toList();
    }

    @Override
    public boolean isAlive(Node node) {
        return true;
    }

    @Override
    public String pathOf(Node node) {
        return "/" + nodes.indexOf(node);
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public @Nullable Node parentOf(Node node) {
        return node == root ? null : root;
    }

    @Override
    public List<Node> childrenOf(Node node) {
        return node == root ? nodes : List.of();
    }

    @Override
    public String nameOf(Node node) {
        return "node";
    }

    @Override
    public List<String> typesOf(Node node) {
        return List.of();
    }

    @Override
    public void destroy(Node node) {
        throw new IllegalStateException("The benchmark despawns nothing.");
    }

    @Override
    public void pollTreeChanges(TreeChanges<Node> changes) {}

    @Override
    public Transform transformOf(Node node) {
        return new Transform(new Vec3(node.x, node.y, node.z), UNTURNED, UNSCALED);
    }

    @Override
    public void setTransform(Node node, Transform transform) {
        node.x = transform.translation().x();
        node.y = transform.translation().y();
        node.z = transform.translation().z();
        writes++;
    }
}
