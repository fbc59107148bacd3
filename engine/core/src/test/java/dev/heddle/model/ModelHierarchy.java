package dev.heddle.model;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.hierarchy.Parent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The hierarchy's rules. The value of {@link Kind#CHILDREN} is a list.
 *
 * <p>The manual leaves two orders open. Like the engine, a child that moves joins its new parent before it leaves the
 * old one, and a subtree is despawned in the reverse of breadth-first order.
 */
final class ModelHierarchy {
    private final ModelApp app;

    /** The descendants of despawned entities whose turn has not come. One that leaves its parent is spared. */
    private final Set<Entity> doomed = new HashSet<>();

    ModelHierarchy(ModelApp app) {
        this.app = app;
    }

    void observe(Kind kind, Object event) {
        if (kind == Kind.PARENT) {
            app.world.begin();
            if (event instanceof Added<?> added) {
                link(added.entity(), null, event);
            } else if (event instanceof Replaced<?> replaced) {
                link(replaced.entity(), (Parent) replaced.oldValue(), event);
                leave(replaced.entity(), (Parent) replaced.oldValue());
            } else if (event instanceof Removed<?> removed) {
                leave(removed.entity(), (Parent) removed.value());
            }
        } else if (kind == Kind.CHILDREN && event instanceof Removed<?> removed) {
            app.world.begin();
            letGo(removed.entity(), stillLinked(removed.entity(), removed.value()));
        }
    }

    /** A link to a dead entity is undone quietly. One that closes a loop is undone, and is a failure. */
    private void link(Entity child, Parent earlier, Object event) {
        Entity parent = parentOf(child);
        if (parent == null) {
            // A relation has despawned it within the same change.
            return;
        }
        boolean loops = withDescendants(List.of(child)).contains(parent);
        if (!loops && app.world.isAlive(parent)) {
            List<Entity> children = childrenOf(parent);
            if (!children.contains(child)) {
                app.meet(earlier == null ? Feature.LINK : Feature.RELINK);
                setChildren(
                        parent,
                        Stream.concat(children.stream(), Stream.of(child)).toList());
            }
            return;
        }
        app.meet(loops ? Feature.LINK_CLOSES_LOOP : Feature.LINK_TO_DEAD_ENTITY);
        if (earlier != null && app.world.isAlive(earlier.entity())) {
            app.commands.insert(child, List.of(Kind.PARENT), earlier);
        } else {
            app.commands.remove(child, List.of(Kind.PARENT));
        }
        if (loops) {
            String observer = earlier == null ? "heddle.hierarchy.link" : "heddle.hierarchy.relink";
            app.report(observer, child, event, IllegalArgumentException.class);
        }
    }

    private void leave(Entity child, Parent old) {
        if (old.entity().equals(parentOf(child))) {
            return;
        }
        withDescendants(List.of(child)).forEach(doomed::remove);
        List<Entity> children = childrenOf(old.entity());
        if (children.contains(child)) {
            setChildren(old.entity(), Dice.except(children, List.of(child)));
        }
    }

    private void letGo(Entity parent, List<Entity> children) {
        if (app.world.isAlive(parent)) {
            app.meetIf(!children.isEmpty(), Feature.CHILDREN_REMOVED);
            children.forEach(child -> app.commands.remove(child, List.of(Kind.PARENT)));
            return;
        }
        List<Entity> subtree = withDescendants(children);
        app.meetIf(subtree.size() > children.size(), Feature.SUBTREE_WITH_GRANDCHILDREN_DESPAWNED);
        doomed.addAll(subtree);
        Collections.reverse(subtree);
        for (Entity entity : subtree) {
            if (doomed.remove(entity) && app.world.isAlive(entity)) {
                app.commands.despawn(entity);
            }
        }
    }

    private void setChildren(Entity parent, List<Entity> children) {
        if (children.isEmpty()) {
            app.commands.remove(parent, List.of(Kind.CHILDREN));
        } else {
            app.commands.insert(parent, List.of(Kind.CHILDREN), children);
        }
    }

    /** Breadth first. */
    private List<Entity> withDescendants(List<Entity> roots) {
        List<Entity> found = new ArrayList<>(roots);
        for (int index = 0; index < found.size(); index++) {
            found.addAll(childrenOf(found.get(index)));
        }
        return found;
    }

    private Entity parentOf(Entity child) {
        return app.world.get(child, Kind.PARENT) instanceof Parent parent ? parent.entity() : null;
    }

    List<Entity> childrenOf(Entity parent) {
        return entitiesIn(app.world.get(parent, Kind.CHILDREN));
    }

    private List<Entity> stillLinked(Entity parent, Object children) {
        return entitiesIn(children).stream()
                .filter(child -> parent.equals(parentOf(child)))
                .toList();
    }

    private static List<Entity> entitiesIn(Object children) {
        return children instanceof List<?> list
                ? list.stream().map(Entity.class::cast).toList()
                : List.of();
    }
}
