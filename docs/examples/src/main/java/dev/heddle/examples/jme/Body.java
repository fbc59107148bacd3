package dev.heddle.examples.jme;

import com.jme3.bullet.control.PhysicsControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;

/**
 * Keeps one spatial and its rigid body or sensor in the same place from step to step. Their controls do that only once
 * a frame.
 */
final class Body {
    final Spatial spatial;
    final PhysicsControl control;
    private final Vector3f location = new Vector3f(Vector3f.NAN);
    private final Quaternion rotation = new Quaternion();

    Body(Spatial spatial, PhysicsControl control) {
        this.spatial = spatial;
        this.control = control;
    }

    /**
     * Takes the body to where anyone has put its spatial since the last step, by a write, a new parent or a parent's
     * move.
     */
    void followSpatial(float seconds) {
        if (control instanceof RigidBodyControl rigid && !rigid.isKinematic()) {
            if (!location.equals(spatial.getWorldTranslation()) || !rotation.equals(spatial.getWorldRotation())) {
                rigid.setPhysicsLocation(spatial.getWorldTranslation());
                rigid.setPhysicsRotation(spatial.getWorldRotation());
                rigid.activate();
            }
        } else {
            control.update(seconds);
        }
    }

    void moveSpatial(float seconds) {
        if (control instanceof RigidBodyControl rigid && rigid.isDynamic()) {
            rigid.update(seconds);
        }
        location.set(spatial.getWorldTranslation());
        rotation.set(spatial.getWorldRotation());
    }
}
