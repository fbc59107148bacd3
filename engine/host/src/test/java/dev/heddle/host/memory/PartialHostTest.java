package dev.heddle.host.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.heddle.host.contract.HostContracts;
import dev.heddle.host.contract.Rig;
import java.lang.reflect.Proxy;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class PartialHostTest {
    private static final Set<String> LACKING = Set.of(
            "physics",
            "newBody",
            "newSensor",
            "newBodiesOfEveryKind",
            "touch",
            "separate",
            "input",
            "setKey",
            "setAction",
            "restStick");

    static class WithNoPhysicsOrInput extends HostContracts<MemoryNode> {
        @Override
        @SuppressWarnings("unchecked") // A proxy has no type arguments.
        protected Rig<MemoryNode> newRig() {
            MemoryHost host = new MemoryHost();
            return (Rig<MemoryNode>) Proxy.newProxyInstance(
                    Rig.class.getClassLoader(),
                    new Class<?>[] {Rig.class},
                    (proxy, method, arguments) ->
                            LACKING.contains(method.getName()) ? Assumptions.abort() : method.invoke(host, arguments));
        }
    }

    @Test
    void theContractsSkipWhatAHostLacksAndRunTheRest() {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(WithNoPhysicsOrInput.class))
                                .build(),
                        listener);

        assertThat(listener.getSummary().getFailures())
                .extracting(failure -> failure.getException())
                .isEmpty();
        assertThat(listener.getSummary().getTestsAbortedCount()).isPositive();
        assertThat(listener.getSummary().getTestsSucceededCount()).isPositive();
    }
}
