package dev.heddle.internal.frame;

import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.inbox.Recipient;
import dev.heddle.internal.world.WorldState;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries what the inbox drains into the world. */
final class InboxDelivery implements Recipient {
    private final WorldState state;
    private final Origin origin = new Origin("inbox");

    InboxDelivery(WorldState state) {
        this.state = state;
    }

    @Override
    public void event(Object event) {
        state.applier.deliver(event);
    }

    @Override
    public void commands(CommandBuffer buffer) {
        state.applier.apply(buffer, origin);
    }

    @Override
    public <T extends @Nullable Object> T call(Function<World, T> function) {
        return state.applier.withWorld(function);
    }

    @Override
    public void callFailed(Throwable thrown) {
        state.failures.rethrowFatal();
        if (thrown instanceof Error) {
            state.failures.report(origin.name, thrown);
        }
    }
}
