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
 * its own thread.
 */
public interface Rig<N> extends AutoCloseable {
    SceneHost<N> scene();

    PropertyHost<N> properties();

    TransformHost<N> transforms();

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

    void detach(N node);

    /** Destroys a node as the host's own code would. */
    void destroy(N node);

    void rename(N node, String name);

    void addToGroup(N node, String group);

    void setExcluded(N node, boolean excluded);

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
