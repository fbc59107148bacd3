package dev.heddle.examples;

import dev.heddle.profile.FrameListener;
import dev.heddle.profile.FrameRun;
import dev.heddle.profile.Run;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.concurrent.atomic.AtomicInteger;

/** Feeds one app's measured frames to Micrometer. */
final class Metrics implements FrameListener {
    private final MeterRegistry registry;
    private final AtomicInteger inboxDepth = new AtomicInteger();

    Metrics(MeterRegistry registry) {
        this.registry = registry;
        Gauge.builder("heddle.inbox.depth", inboxDepth::get).register(registry);
    }

    @Override
    public void frameEnded(FrameRun frame) {
        registry.timer("heddle.frame").record(frame.time());
        registry.counter("heddle.inbox.refusals").increment((double) frame.inboxRefusals());
        inboxDepth.set(frame.inboxDepth());
        for (Run stage : frame.parts()) {
            registry.timer("heddle.stage", "stage", stage.name()).record(stage.time());
            for (Run system : stage.parts()) {
                Tags tags = Tags.of("stage", stage.name(), "system", system.name());
                if (!system.isSkipped()) {
                    registry.timer("heddle.system", tags).record(system.time());
                }
                registry.counter("heddle.system.skips", tags).increment(system.isSkipped() ? 1 : 0);
                registry.counter("heddle.system.rows", tags).increment((double) system.rows());
                registry.counter("heddle.system.commands", tags).increment((double) system.commands());
            }
        }
    }
}
