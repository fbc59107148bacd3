package dev.heddle.examples.jme;

import com.jme3.scene.Spatial;
import dev.heddle.host.contract.HostContracts;
import dev.heddle.host.contract.Rig;

class JmeContractsTest extends HostContracts<Spatial> {
    @Override
    protected Rig<Spatial> newRig() {
        return new JmeRig();
    }
}
