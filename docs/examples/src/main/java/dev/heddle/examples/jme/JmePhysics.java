package dev.heddle.examples.jme;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.control.PhysicsControl;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import dev.heddle.host.collision.ContactReports;
import dev.heddle.host.collision.PhysicsHost;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A physics space that holds the physics controls of the spatials in a tree, and is stepped by hand. Use it instead of
 * a {@code BulletAppState}, which steps after the frame has ended.
 */
public final class JmePhysics implements PhysicsHost<Spatial> {
    private final JmeScene scene;
    private final PhysicsSpace space;
    private final Queue<Consumer<ContactReports<Spatial>>> reports = new ArrayDeque<>();
    private Map<PhysicsControl, Body> bodies = Map.of();
    private Map<Set<Spatial>, ContactScan.Pair> pairs = Map.of();
    private final Map<Spatial, List<Spatial>> partners = new HashMap<>();
    private boolean watched;

    JmePhysics(JmeScene scene) {
        this.scene = scene;
        BulletLibrary.load();
        space = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        // That of an earlier host on this root would take the bodies into its own space.
        scene.root().removeControl(MoveKeeper.class);
        scene.root().addControl(new MoveKeeper());
    }

    /**
     * jMonkeyEngine updates every control once a frame, with or without a step, and the root's come first. This one
     * keeps the others from undoing what has been moved since the last step.
     */
    private final class MoveKeeper extends AbstractControl {
        @Override
        protected void controlUpdate(float seconds) {
            followTree();
            bodies.values().forEach(Body::keepMove);
        }

        @Override
        protected void controlRender(RenderManager manager, ViewPort view) {}
    }

    /** For gravity, rays and joints. */
    public PhysicsSpace space() {
        return space;
    }

    void step(float seconds) {
        followTree();
        bodies.values().forEach(body -> body.followSpatial(seconds));
        space.update(seconds, 0); // With no substeps it takes exactly one step of this length.
        bodies.values().forEach(body -> body.moveSpatial(seconds));
        compareContacts();
    }

    /** Attaching a spatial does not add its controls to a space, and detaching leaves them in. */
    private void followTree() {
        Map<PhysicsControl, Body> present = new LinkedHashMap<>();
        scene.root()
                .depthFirstTraversal(
                        spatial -> {
                            for (int index = 0; index < spatial.getNumControls(); index++) {
                                if (spatial.getControl(index) instanceof PhysicsControl control) {
                                    Body known = bodies.get(control);
                                    present.put(
                                            control,
                                            known != null && known.spatial.equals(spatial)
                                                    ? known
                                                    : new Body(spatial, control));
                                }
                            }
                        },
                        Spatial.DFSMode.PRE_ORDER);
        bodies.keySet().stream()
                .filter(control -> !present.containsKey(control))
                .forEach(control -> control.setPhysicsSpace(null));
        present.keySet().stream()
                .filter(control -> !space.equals(control.getPhysicsSpace()))
                .forEach(control -> control.setPhysicsSpace(space));
        bodies = present;
    }

    private void compareContacts() {
        Map<Set<Spatial>, ContactScan.Pair> before = pairs;
        pairs = ContactScan.of(space, bodies.values());
        partners.clear();
        before.forEach((key, pair) -> {
            if (watched && !pairs.containsKey(key)) {
                reports.add(to -> to.ended(pair.first(), pair.second()));
            }
        });
        pairs.forEach((key, pair) -> {
            partners.computeIfAbsent(pair.first(), unused -> new ArrayList<>()).add(pair.second());
            partners.computeIfAbsent(pair.second(), unused -> new ArrayList<>()).add(pair.first());
            if (watched && !before.containsKey(key)) {
                reports.add(to -> to.started(pair.first(), pair.second()));
            }
        });
    }

    /** From now on all contacts are reported. In an app with no collisions, nothing would ever poll them. */
    @Override
    public void watch(Spatial spatial) {
        watched = true;
    }

    /** No step may come before the spatial is back, perhaps somewhere else. What still touches then starts again. */
    @Override
    public void unwatch(Spatial spatial) {
        for (Spatial partner : touching(spatial)) {
            pairs.remove(Set.of(spatial, partner));
            requireNonNull(partners.get(partner)).remove(spatial);
        }
        partners.remove(spatial);
    }

    @Override
    public List<Spatial> touching(Spatial spatial) {
        return partners.getOrDefault(spatial, List.of());
    }

    @Override
    public void pollContacts(ContactReports<Spatial> to) {
        while (!reports.isEmpty()) {
            reports.remove().accept(to);
        }
    }

    @Override
    public boolean isAlive(Spatial spatial) {
        return scene.isAlive(spatial);
    }

    @Override
    public String pathOf(Spatial spatial) {
        return scene.pathOf(spatial);
    }
}
