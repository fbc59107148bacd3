package dev.heddle.host.contract;

import dev.heddle.host.collision.PhysicsHost;
import dev.heddle.host.export.PropertyHost;
import dev.heddle.host.input.InputHost;
import dev.heddle.host.scene.SceneHost;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformHost;
import java.util.List;

/**
 * A host under test: what Heddle is given, and what the host's own users would do to it. Each test gets a new one, on
 * its own thread. It may gain methods that have a default.
 *
 * <p>If the host lacks a part, such as physics, have the methods for it call JUnit's {@code Assumptions.abort}. The
 * tests that need them are then skipped.
 */
public interface Rig<N> extends AutoCloseable {
    /** The adapter's scene tree. */
    SceneHost<N> scene();

    /** The adapter's properties of nodes. */
    PropertyHost<N> properties();

    /** The adapter's transforms. */
    TransformHost<N> transforms();

    /** The adapter's physics. */
    PhysicsHost<N> physics();

    /** It knows the actions "jump", "left", "right", "up" and "down". */
    InputHost input();

    /** A detached node at the origin, whose types begin with these. */
    N newNode(String name, String... types);

    /** A detached solid body that touches nothing until {@link #touch}. */
    N newBody(String name);

    /** A detached sensor that overlaps nothing until {@link #touch}. */
    N newSensor(String name);

    /** A detached node for each kind of body that the host has, such as static, kinematic, vehicle and character. */
    default List<N> newBodiesOfEveryKind() {
        return List.of(newBody("body"), newSensor("sensor"));
    }

    /** Takes one step of the host's physics, in which no force acts. By default there is none to take. */
    default void stepPhysics() {}

    /** Does what the host does to its nodes once a frame, after the app's frame. By default that is nothing. */
    default void updateNodes() {}

    /** Adds or moves a node. */
    void attach(N parent, N child);

    /** Takes a node out of the tree, and leaves it alive. */
    void detach(N node);

    /** Destroys a node as the host's own code would. */
    void destroy(N node);

    /** Gives a node another name. */
    void rename(N node, String name);

    /** Puts a node into a group. */
    void addToGroup(N node, String group);

    /** Marks a node as one that Heddle must not mirror, or takes that mark away. */
    void setExcluded(N node, boolean excluded);

    /** Sets a property as the host's editor would. */
    void setProperty(N node, String name, Object value);

    /** Moves a node as the host's own code would. */
    void move(N node, Transform transform);

    /**
     * Brings two bodies or sensors in the tree into contact, and returns once the host's physics has noticed. The first
     * may move onto the second, and so touch all that the second does.
     */
    void touch(N one, N other);

    /** Undoes {@link #touch}. The first may move away from all that it touches. */
    void separate(N one, N other);

    /** Presses or releases a key with a code from 1 to 200, in time for the host's next poll. */
    void setKey(int key, boolean down);

    /** Sets an action's strength, in time for the host's next poll. */
    void setAction(String action, float strength);

    /**
     * Lets go of a stick that is bound to an action, which comes to rest a little off its centre, at about 0.02. A host
     * with no sticks releases the action.
     */
    default void restStick(String action) {
        setAction(action, 0);
    }

    @Override
    void close();
}
