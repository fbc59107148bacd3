package dev.heddle.host.memory;

import dev.heddle.host.contract.HostContracts;
import dev.heddle.host.contract.Rig;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The contracts, on the in-memory host. */
@ParameterizedClass(name = "{0} threads")
@ValueSource(ints = {1, 2, 4})
class MemoryHostTest extends HostContracts<MemoryNode> {
    @Parameter
    int threads;

    @Override
    protected Rig<MemoryNode> newRig() {
        return new MemoryHost();
    }

    @Override
    protected int threads() {
        return threads;
    }
}
