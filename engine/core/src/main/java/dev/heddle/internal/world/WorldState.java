package dev.heddle.internal.world;

import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.query.Workspace;
import dev.heddle.internal.storage.Storage;
import dev.heddle.scheduler.Crew;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parts of one world, which refer to each other through this object. */
public final class WorldState {
    public final Workspace workspace;
    public final Claim claim = new Claim();
    public final Observers observers = new Observers();
    public final Failures failures;
    public final DirectAccess access;
    public final Applier applier;
    public final World world;
    final WorldQueries queries;

    public WorldState(Crew crew, long seed, int cascadeLimit, @Nullable Consumer<SystemFailure> onFailure) {
        workspace = new Workspace(new Storage(), new CommandExchange(crew.lanes()), crew, seed);
        failures = new Failures(onFailure, claim);
        access = new DirectAccess(workspace, claim, failures);
        applier = new Applier(this, cascadeLimit);
        queries = new WorldQueries(this, access);
        world = new DirectWorld(this);
    }
}
