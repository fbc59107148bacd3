package dev.heddle.host.contract;

import dev.heddle.Entity;
import dev.heddle.app.Plugin;
import dev.heddle.host.NodeRef;
import dev.heddle.host.Nodes;
import dev.heddle.host.export.Export;
import dev.heddle.host.export.Exports;
import dev.heddle.host.export.NodeType;
import dev.heddle.host.scene.SceneHost;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.TransformSync;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the contracts of the scene mirror share. */
public abstract class MirrorContract<N> extends Contract<N> {
    public record Actor() {}

    public record Hero() {}

    public record Buff() {}

    public record Speed(int speed) {}

    public record Stock(int stock) {}

    public record Movement(int maxSpeed) {}

    protected final List<N> converted = new ArrayList<>();

    /** Starts an app that knows the types "Actor", "Hero" and "Shop", and the carrier "Movement". */
    protected void mirror(Plugin... more) {
        start(builder -> {
            builder.addPlugin(SceneMirror.of(spy.on(SceneHost.class, rig.scene()))
                            .withMarker("Actor", new Actor())
                            .withMarker("Hero", new Hero())
                            .withCarrier("Movement", this::convert))
                    .addPlugin(Exports.of(rig.properties())
                            .with(
                                    NodeType.named("Actor")
                                            .with(Export.of(new Speed(1)).withAllFields()),
                                    NodeType.named("Shop")
                                            .with(Export.of(new Stock(0)).withAllFields())))
                    .addPlugin(TransformSync.of(rig.transforms()).withMode(SyncMode.TWO_WAY));
            Stream.of(more).forEach(builder::addPlugin);
        });
    }

    private Movement convert(N carrier) {
        converted.add(carrier);
        return new Movement((Integer) rig.properties().propertyOf(carrier, "maxSpeed"));
    }

    protected N nodeOf(Entity entity) {
        return Nodes.of(world, rig.scene()).nodeOf(world.get(entity, NodeRef.class));
    }
}
