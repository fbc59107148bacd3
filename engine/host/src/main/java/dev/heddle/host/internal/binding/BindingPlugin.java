package dev.heddle.host.internal.binding;

import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.host.Host;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.NodeIndex;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What every part that works with nodes needs. All are equal, so an app takes only the first that it is given. */
public final class BindingPlugin implements Plugin {
    /** The stage before the inbox is drained, in which restored entities get their nodes back. */
    public static final Stage RESTORE = Stage.named("heddle.host.restore");

    /** The same for a snapshot that was taken before startup. */
    public static final Stage EARLY_RESTORE = Stage.named("heddle.host.restore before startup");

    private final Host<?> host;

    public BindingPlugin(Host<?> host) {
        this.host = host;
    }

    @Override
    public void addTo(App.Builder app) {
        Leftovers leftovers = new Leftovers(host);
        app.addResource(leftovers.newIndex(null))
                .forbidWrites(NodeRef.class)
                .snapshotRules(rules -> rules.declare(Bound.class, Parting.class)
                        .addCodec(NodeIndex.class, NodeIndex.StandIn.class, NodeIndex::save, leftovers::newIndex)
                        .addCodec(
                                NodeRef.class,
                                NodeRefs.Saved.class,
                                reference -> new NodeRefs.Saved(),
                                saved -> NodeRefs.withoutNode())
                        .addCodec(
                                Furnishing.Request.class,
                                Furnishing.Request.Saved.class,
                                request -> new Furnishing.Request.Saved(),
                                saved -> new Furnishing.Request(null)))
                .afterRestore(world -> leftovers.afterRestore())
                .addStageBefore(Stage.STARTUP, EARLY_RESTORE)
                .addSystem(EARLY_RESTORE, EARLY_RESTORE.name(), leftovers::system)
                .addStageBefore(Stage.FIRST, RESTORE)
                .addSystem(RESTORE, RESTORE.name(), leftovers::system)
                .onAdded(NodeRef.class, "heddle.host.bind", system -> observer(system, Bindings::added))
                .onReplaced(NodeRef.class, "heddle.host.rebind", system -> observer(system, Bindings::replaced))
                .onRemoved(NodeRef.class, "heddle.host.unbind", system -> observer(system, Bindings::removed));
    }

    private static <E> Consumer<E> observer(SystemSetup system, BiConsumer<Bindings, E> body) {
        LoggedWorld world = new LoggedWorld(system);
        Bindings bindings = new Bindings(system, world);
        return event -> world.withHost(() -> body.accept(bindings, event));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BindingPlugin;
    }

    @Override
    public int hashCode() {
        return BindingPlugin.class.getName().hashCode();
    }
}
