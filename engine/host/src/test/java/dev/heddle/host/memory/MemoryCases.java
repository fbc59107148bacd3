package dev.heddle.host.memory;

import dev.heddle.SystemFailure;
import dev.heddle.app.Plugin;
import dev.heddle.host.contract.MirrorContract;
import dev.heddle.host.contract.Rig;
import java.util.ArrayList;
import java.util.List;

/** For what only the in-memory host can show: false reports, faults, and nodes by the thousand. */
public abstract class MemoryCases extends MirrorContract<MemoryNode> {
    protected final List<SystemFailure> failures = new ArrayList<>();
    protected final Plugin goingOn = builder -> builder.onFailure(failures::add);
    protected MemoryHost host;

    @Override
    protected Rig<MemoryNode> newRig() {
        host = new MemoryHost();
        return host;
    }
}
