package dev.heddle.examples.jme;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.ManifoldPoints;
import com.jme3.bullet.collision.PersistentManifolds;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.bullet.control.AbstractPhysicsControl;
import com.jme3.bullet.control.GhostControl;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.scene.Spatial;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists the pairs of spatials that touch after a step. Minie's listeners give no usable end of a contact, and miss some
 * starts.
 */
final class ContactScan {
    record Pair(Spatial first, Spatial second) {}

    /** A resting body hovers about the surface, and its contact must not flicker. */
    private static final float SLACK = 0.02f;

    private ContactScan() {}

    /** The pairs by their two spatials in any order. */
    static Map<Set<Spatial>, Pair> of(PhysicsSpace space, Collection<Body> bodies) {
        Map<Set<Spatial>, Pair> pairs = new LinkedHashMap<>();
        for (long manifold : space.listManifoldIds()) {
            // A manifold can outlive the touch.
            if (Arrays.stream(PersistentManifolds.listPointIds(manifold))
                            .anyMatch(point -> ManifoldPoints.getDistance1(point) <= SLACK)
                    && PhysicsCollisionObject.findInstance(PersistentManifolds.getBodyAId(manifold))
                            instanceof PhysicsRigidBody first
                    && PhysicsCollisionObject.findInstance(PersistentManifolds.getBodyBId(manifold))
                            instanceof PhysicsRigidBody second) {
                add(first, second, pairs);
            }
        }
        for (Body body : bodies) {
            if (body.control instanceof GhostControl sensor && sensor.isEnabled()) {
                // The list holds all whose bounding boxes overlap.
                for (PhysicsCollisionObject near : List.copyOf(sensor.getOverlappingObjects())) {
                    space.pairTest(sensor, near, point -> {
                        if (point.getDistance1() <= 0) {
                            add(sensor, near, pairs);
                        }
                    });
                }
            }
        }
        return pairs;
    }

    private static void add(PhysicsCollisionObject one, PhysicsCollisionObject other, Map<Set<Spatial>, Pair> pairs) {
        if (ownerOf(one) instanceof Spatial first
                && ownerOf(other) instanceof Spatial second
                && !first.equals(second)) {
            pairs.putIfAbsent(Set.of(first, second), new Pair(first, second));
        }
    }

    /** Most controls leave their spatial on the collision object, but a joined body's leaves itself. */
    private static Object ownerOf(PhysicsCollisionObject object) {
        return object.getUserObject() instanceof AbstractPhysicsControl control
                ? control.getSpatial()
                : object.getUserObject();
    }
}
