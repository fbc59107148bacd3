package dev.heddle.host.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.host.contract.Rig;
import dev.heddle.host.export.PropertyHost;
import dev.heddle.host.input.ActionChanged;
import dev.heddle.host.input.InputEvent;
import dev.heddle.host.input.InputHost;
import dev.heddle.host.input.KeyChanged;
import dev.heddle.host.scene.SceneHost;
import dev.heddle.host.scene.TreeChanges;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformHost;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A host that is only data. It is strict: it fails a call from another thread, or about a dead node. */
public class MemoryHost
        implements Rig<MemoryNode>, SceneHost<MemoryNode>, PropertyHost<MemoryNode>, TransformHost<MemoryNode> {
    private Thread driver = Thread.currentThread();
    private final MemoryNode root = new MemoryNode("root", List.of("Node"));
    private final Queue<Consumer<TreeChanges<MemoryNode>>> changes = new ArrayDeque<>();
    private final Queue<InputEvent> input = new ArrayDeque<>();
    private final MemoryPhysics physics = new MemoryPhysics(this);

    void requireDriver() {
        assertThat(Thread.currentThread()).as("the thread that calls the host").isSameAs(driver);
    }

    /** Makes every further call fail. */
    public void refuseAllCalls() {
        driver = null;
    }

    /** Makes one call about a node throw, after so many others. Asking whether it is alive does not count. */
    public void failOnce(MemoryNode node, int afterCalls) {
        node.callsUntilFault = afterCalls + 1;
    }

    MemoryNode live(MemoryNode node) {
        node.countCall();
        if (!isAlive(node)) {
            throw new AssertionError("The host is asked about the dead node " + node);
        }
        return node;
    }

    @Override
    public boolean isAlive(MemoryNode node) {
        requireDriver();
        return !node.destroyed;
    }

    @Override
    public String pathOf(MemoryNode node) {
        return node.toString();
    }

    @Override
    public MemoryNode root() {
        return root;
    }

    @Override
    public MemoryNode parentOf(MemoryNode node) {
        return live(node).parent;
    }

    @Override
    public List<MemoryNode> childrenOf(MemoryNode node) {
        return Collections.unmodifiableList(live(node).children);
    }

    @Override
    public String nameOf(MemoryNode node) {
        return live(node).name;
    }

    @Override
    public List<String> typesOf(MemoryNode node) {
        return live(node).types;
    }

    @Override
    public Collection<String> groupsOf(MemoryNode node) {
        return live(node).groups;
    }

    @Override
    public boolean isExcluded(MemoryNode node) {
        return live(node).excluded;
    }

    @Override
    public void destroy(MemoryNode node) {
        unlink(live(node));
        announce(node);
        forSubtree(node, each -> {
            physics.leave(each);
            each.destroyed = true;
        });
    }

    @Override
    public void pollTreeChanges(TreeChanges<MemoryNode> reports) {
        requireDriver();
        while (!changes.isEmpty()) {
            changes.remove().accept(reports);
        }
    }

    @Override
    public Object propertyOf(MemoryNode node, String name) {
        return live(node).properties.get(name);
    }

    @Override
    public Transform transformOf(MemoryNode node) {
        return live(node).transform;
    }

    @Override
    public void setTransform(MemoryNode node, Transform transform) {
        move(node, transform);
    }

    @Override
    public SceneHost<MemoryNode> scene() {
        return this;
    }

    @Override
    public PropertyHost<MemoryNode> properties() {
        return this;
    }

    @Override
    public TransformHost<MemoryNode> transforms() {
        return this;
    }

    @Override
    public MemoryPhysics physics() {
        return physics;
    }

    @Override
    public InputHost input() {
        return events -> {
            requireDriver();
            while (!input.isEmpty()) {
                events.accept(input.remove());
            }
        };
    }

    @Override
    public MemoryNode newNode(String name, String... types) {
        return new MemoryNode(
                name, Stream.concat(Stream.of(types), Stream.of("Node")).toList());
    }

    @Override
    public MemoryNode newBody(String name) {
        return newNode(name, "Body");
    }

    @Override
    public MemoryNode newSensor(String name) {
        return newNode(name, "Sensor");
    }

    @Override
    public void attach(MemoryNode parent, MemoryNode child) {
        unlink(live(child));
        live(parent).children.add(child);
        child.parent = parent;
        announce(child);
    }

    @Override
    public void detach(MemoryNode node) {
        unlink(live(node));
        announce(node);
        forSubtree(node, physics::leave);
    }

    /** Reports a node as placed, whether or not anything has happened to it. */
    public void announce(MemoryNode node) {
        changes.add(reports -> reports.placed(node));
    }

    @Override
    public void rename(MemoryNode node, String name) {
        live(node).name = name;
        changes.add(reports -> reports.renamed(node));
    }

    @Override
    public void addToGroup(MemoryNode node, String group) {
        live(node).groups.add(group);
    }

    @Override
    public void setExcluded(MemoryNode node, boolean excluded) {
        live(node).excluded = excluded;
    }

    @Override
    public void setProperty(MemoryNode node, String name, Object value) {
        live(node).properties.put(name, value);
    }

    @Override
    public void move(MemoryNode node, Transform transform) {
        live(node).transform = transform;
    }

    @Override
    public void touch(MemoryNode one, MemoryNode other) {
        physics.touch(one, other);
    }

    @Override
    public void separate(MemoryNode one, MemoryNode other) {
        physics.separate(one, other);
    }

    @Override
    public void setKey(int key, boolean down) {
        input.add(new KeyChanged(key, down));
    }

    @Override
    public void setAction(String action, float strength) {
        input.add(new ActionChanged(action, strength));
    }

    @Override
    public void close() {}

    private static void unlink(MemoryNode node) {
        if (node.parent != null) {
            node.parent.children.remove(node);
            node.parent = null;
        }
    }

    private static void forSubtree(MemoryNode top, Consumer<MemoryNode> action) {
        Deque<MemoryNode> waiting = new ArrayDeque<>(List.of(top));
        while (!waiting.isEmpty()) {
            MemoryNode node = waiting.remove();
            action.accept(node);
            waiting.addAll(node.children);
        }
    }

    /** Marks a node as due to be destroyed, as a host does that tells its children later. */
    public void doomAlone(MemoryNode node) {
        announce(node);
        node.destroyed = true;
    }
}
