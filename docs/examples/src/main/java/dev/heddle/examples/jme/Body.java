package dev.heddle.examples.jme;

import com.jme3.bullet.control.BetterCharacterControl;
import com.jme3.bullet.control.CharacterControl;
import com.jme3.bullet.control.JoinedBodyControl;
import com.jme3.bullet.control.PhysicsControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.control.VehicleControl;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;

/**
 * Keeps one spatial and its physics control in the same place.
 *
 * <p>A control's own update copies one way only. That of a sensor or a kinematic body copies from the spatial. The
 * others <em>lead</em>: they copy to the spatial, and so would undo a move of it. This class remembers where such a
 * spatial was, and takes the body along if anyone has moved it since, by a write, a new parent or a parent's move.
 */
final class Body {
    final Spatial spatial;
    final PhysicsControl control;
    private final Vector3f location = new Vector3f(Vector3f.NAN);
    private final Quaternion rotation;

    Body(Spatial spatial, PhysicsControl control) {
        this.spatial = spatial;
        this.control = control;
        rotation = spatial.getWorldRotation().clone();
    }

    /** Comes before each step. */
    void followSpatial(float seconds) {
        if (leads()) {
            keepMove();
        } else {
            control.update(seconds);
        }
    }

    /** Comes before anything that may update the control. */
    void keepMove() {
        boolean turned = !rotation.equals(spatial.getWorldRotation());
        if (leads() && (turned || !location.equals(spatial.getWorldTranslation()))) {
            remember();
            place(turned);
        }
    }

    /** Comes after each step. */
    void moveSpatial(float seconds) {
        if (leads()) {
            control.update(seconds);
        }
        remember();
    }

    private void remember() {
        location.set(spatial.getWorldTranslation());
        rotation.set(spatial.getWorldRotation());
    }

    private boolean leads() {
        if (control instanceof RigidBodyControl rigid) {
            return !rigid.isKinematic() || !rigid.isKinematicSpatial();
        } else if (control instanceof BetterCharacterControl character) {
            return character.getRigidBody().isDynamic();
        } else if (control instanceof JoinedBodyControl joined) {
            return joined.getRigidBody().isDynamic();
        }
        return control instanceof VehicleControl || control instanceof CharacterControl;
    }

    /** A character stays upright, so of a turn it takes only the way that it faces. */
    private void place(boolean turned) {
        if (control instanceof CharacterControl character) {
            character.setPhysicsLocation(location);
            if (turned) {
                character.setViewDirection(rotation.mult(Vector3f.UNIT_Z));
            }
        } else if (control instanceof BetterCharacterControl character) {
            character.warp(location);
            character.getRigidBody().activate();
            if (turned) {
                character.setViewDirection(rotation.mult(Vector3f.UNIT_Z));
            }
        } else {
            PhysicsRigidBody body =
                    control instanceof JoinedBodyControl joined ? joined.getRigidBody() : (PhysicsRigidBody) control;
            body.setPhysicsLocation(location);
            body.setPhysicsRotation(rotation);
            body.activate();
        }
    }
}
