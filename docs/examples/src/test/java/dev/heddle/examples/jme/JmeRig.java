package dev.heddle.examples.jme;

import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.control.BetterCharacterControl;
import com.jme3.bullet.control.CharacterControl;
import com.jme3.bullet.control.GhostControl;
import com.jme3.bullet.control.JoinedBodyControl;
import com.jme3.bullet.control.PhysicsControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.control.VehicleControl;
import com.jme3.input.DefaultJoystickAxis;
import com.jme3.input.InputManager;
import com.jme3.input.Joystick;
import com.jme3.input.JoystickAxis;
import com.jme3.input.RawInputListener;
import com.jme3.input.dummy.DummyKeyInput;
import com.jme3.input.dummy.DummyMouseInput;
import com.jme3.input.event.JoyAxisEvent;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.heddle.host.contract.Rig;
import dev.heddle.host.transform.Transform;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The adapter on a bare node and physics space, with jMonkeyEngine's own input manager in front of it. */
final class JmeRig implements Rig<Spatial> {
    final JmeHost host = new JmeHost(new Node("root"));
    private final Devices devices = new Devices();
    final InputManager manager;
    final Map<String, JoystickAxis> axes = new HashMap<>();
    private int freePlaces;

    /** Events count only while the manager updates its devices. */
    private static final class Devices extends DummyKeyInput {
        Runnable events = () -> {};

        @Override
        public void update() {
            events.run();
        }
    }

    JmeRig() {
        DummyMouseInput mouse = new DummyMouseInput();
        mouse.initialize();
        manager = new InputManager(mouse, devices, null, null);
        host.input().listenTo(manager);
        Joystick stick = (Joystick) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Joystick.class}, (proxy, method, arguments) -> 0);
        // Most drivers give an axis no dead zone of its own.
        for (String action : List.of("jump", "left", "right", "up", "down")) {
            axes.put(action, new DefaultJoystickAxis(manager, stick, axes.size(), action, action, true, false, 0));
            host.input().bindAxis(action, axes.get(action), true);
        }
        // Too weak to move anything, but a character needs it to know which way is up.
        host.physics().space().setGravity(new Vector3f(0, -1e-6f, 0));
    }

    void send(Consumer<RawInputListener> event) {
        devices.events = () -> event.accept(manager);
        manager.update(0.01f);
    }

    @Override
    public JmeScene scene() {
        return host.scene();
    }

    @Override
    public JmeScene properties() {
        return host.scene();
    }

    @Override
    public JmeScene transforms() {
        return host.scene();
    }

    @Override
    public JmePhysics physics() {
        return host.physics();
    }

    @Override
    public JmeInput input() {
        return host.input();
    }

    @Override
    public Spatial newNode(String name, String... types) {
        Node node = new Node(name);
        node.setUserData(JmeScene.TYPES, String.join(",", types));
        return node;
    }

    @Override
    public Spatial newBody(String name) {
        RigidBodyControl body = new RigidBodyControl(new SphereCollisionShape(1), 1);
        body.setLinearFactor(Vector3f.ZERO); // Or the solver would push overlapping bodies apart.
        return inFreeSpace(name, body);
    }

    @Override
    public Spatial newSensor(String name) {
        return inFreeSpace(name, new GhostControl(new SphereCollisionShape(1)));
    }

    @Override
    public List<Spatial> newBodiesOfEveryKind() {
        RigidBodyControl kinematic = new RigidBodyControl(new SphereCollisionShape(1), 1);
        kinematic.setKinematic(true);
        RigidBodyControl leading = new RigidBodyControl(new SphereCollisionShape(1), 1);
        leading.setKinematic(true);
        leading.setKinematicSpatial(false);
        CharacterControl character = new CharacterControl(new SphereCollisionShape(1), 0.1f);
        character.setGravity(0);
        BetterCharacterControl kinematicCharacter = new BetterCharacterControl(0.5f, 2, 1);
        kinematicCharacter.setKinematic(true);
        return List.of(
                newBody("dynamic"),
                newSensor("ghost"),
                inFreeSpace("static", new RigidBodyControl(new SphereCollisionShape(1), 0)),
                inFreeSpace("kinematic", kinematic),
                inFreeSpace("kinematic that leads its spatial", leading),
                inFreeSpace("vehicle", new VehicleControl(new SphereCollisionShape(1), 1)),
                inFreeSpace("joined", new JoinedBodyControl(new SphereCollisionShape(1), 1)),
                inFreeSpace("character", character),
                inFreeSpace("better character", new BetterCharacterControl(0.5f, 2, 1)),
                inFreeSpace("kinematic better character", kinematicCharacter));
    }

    @Override
    public void stepPhysics() {
        host.physics().step(0.01f);
    }

    @Override
    public void updateNodes() {
        host.scene().root().updateLogicalState(0.01f);
        host.scene().root().updateGeometricState();
    }

    private Spatial inFreeSpace(String name, PhysicsControl control) {
        Spatial node = newNode(name);
        moveAway(node);
        node.addControl(control);
        return node;
    }

    private void moveAway(Spatial node) {
        freePlaces++;
        node.setLocalTranslation(10f * freePlaces, 0, 0);
    }

    @Override
    public void attach(Spatial parent, Spatial child) {
        ((Node) parent).attachChild(child);
    }

    @Override
    public void detach(Spatial node) {
        node.removeFromParent();
    }

    @Override
    public void destroy(Spatial node) {
        host.scene().destroy(node);
    }

    @Override
    public void rename(Spatial node, String name) {
        node.setName(name);
    }

    @Override
    public void addToGroup(Spatial node, String group) {
        node.setUserData(JmeScene.GROUPS, String.join(",", host.scene().groupsOf(node)) + "," + group);
    }

    @Override
    public void setExcluded(Spatial node, boolean excluded) {
        node.setUserData(JmeScene.EXCLUDED, excluded);
    }

    @Override
    public void setProperty(Spatial node, String name, Object value) {
        node.setUserData(name, value);
    }

    @Override
    public void move(Spatial node, Transform transform) {
        host.scene().setTransform(node, transform);
    }

    @Override
    public void touch(Spatial one, Spatial other) {
        one.setLocalTranslation(other.getWorldTranslation().add(0, 0.5f, 0));
        host.physics().step(0.01f);
    }

    @Override
    public void separate(Spatial one, Spatial other) {
        moveAway(one);
        host.physics().step(0.01f);
    }

    @Override
    public void setKey(int key, boolean down) {
        send(to -> to.onKeyEvent(new KeyInputEvent(key, ' ', down, false)));
    }

    @Override
    public void setAction(String action, float strength) {
        send(to -> to.onJoyAxisEvent(new JoyAxisEvent(axes.get(action), strength)));
    }

    @Override
    public void restStick(String action) {
        setAction(action, 0.02f);
    }

    @Override
    public void close() {
        host.physics().space().destroy();
    }
}
