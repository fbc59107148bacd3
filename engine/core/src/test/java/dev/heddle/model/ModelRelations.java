package dev.heddle.model;

import dev.heddle.Entity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Who points at whom in the model, in the order of linking, and what dead targets do to their sources. */
final class ModelRelations {
    private record Link(Kind kind, Entity source, Entity target) {}

    private final ModelApp app;
    private final List<Link> links = new ArrayList<>();
    private final Deque<Entity> maybeDead = new ArrayDeque<>();

    ModelRelations(ModelApp app) {
        this.app = app;
    }

    List<Entity> sourcesOf(Kind kind, Entity target) {
        if (kind == Kind.PARENT) {
            return app.hierarchy.childrenOf(target);
        }
        List<Entity> sources = links.stream()
                .filter(link -> link.kind == kind && link.target.equals(target))
                .map(Link::source)
                .toList();
        app.meetIf(sources.size() > 1, Feature.SEVERAL_SOURCES_LISTED);
        return sources;
    }

    /** Hears that a component has got a value, or with null has gone. */
    void changed(Entity source, Kind kind, Object value) {
        Link link = new Link(kind, source, Kind.targetOf(value));
        if (Kind.RELATIONS.contains(kind) && !links.contains(link)) {
            links.removeIf(old -> old.kind == kind && old.source.equals(source));
            if (value != null) {
                links.add(link);
                maybeDead.add(link.target);
            }
        }
    }

    void despawned(Entity entity) {
        maybeDead.add(entity);
    }

    /** Breadth first, which the manual leaves open. */
    void settle(Consumer<Entity> unlinking, Consumer<Entity> despawning) {
        for (Entity target = maybeDead.poll(); target != null; target = maybeDead.poll()) {
            if (!app.world.isAlive(target)) {
                for (Entity source : sourcesOf(Kind.FOLLOWS, target)) {
                    app.meet(Feature.SOURCE_UNLINKED);
                    unlinking.accept(source);
                }
                for (Entity source : sourcesOf(Kind.OWNED, target)) {
                    app.meet(Feature.SOURCE_DESPAWNED);
                    despawning.accept(source);
                }
            }
        }
    }
}
