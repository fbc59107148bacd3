package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.hierarchy.Parent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Spawns several entities as one change in the model: a prefab's instance, or a clone of a group. */
record ModelGroups(ModelApp app) {
    void spawnPrefab(Command command) {
        Map<Kind, Object> components = new LinkedHashMap<>();
        components.put(Kind.FLAT, new Kind.Flat(1));
        components.put(Kind.OBJECT, new Kind.Box(2));
        command.kinds().forEach(kind -> components.put(kind, command.valueOf(kind)));
        Entity root = app.world.nextId();
        app.commands.put(root, components);
        if (command.hasChild()) {
            app.meet(Feature.PREFAB_WITH_CHILD);
            app.commands.put(
                    app.world.nextId(),
                    new TreeMap<Kind, Object>(
                                    Map.of(Kind.FOLLOWS, new Kind.Follows(root), Kind.PARENT, new Parent(root)))
                            .descendingMap());
        }
        app.commands.endChange();
    }

    /** The manual leaves open in which order the members are spawned. Like the engine, children come last. */
    void cloneGroup(Entity root) {
        List<Entity> found = new ArrayList<>(List.of(root));
        for (int index = 0; index < found.size(); index++) {
            for (Kind kind : List.of(Kind.PARENT, Kind.OWNED)) {
                found.addAll(Dice.except(app.relations.sourcesOf(kind, found.get(index)), found));
            }
        }
        List<Entity> children = found.stream()
                .flatMap(member -> app.hierarchy.childrenOf(member).stream())
                .toList();
        Map<Entity, Entity> clones = new LinkedHashMap<>();
        Stream.concat(Dice.except(found, children).stream(), children.stream())
                .forEach(member -> clones.put(member, app.world.nextId()));
        app.meetIf(clones.size() > 1, Feature.GROUP_CLONED);
        clones.forEach((member, clone) -> {
            Map<Kind, Object> components =
                    new TreeMap<>(Comparator.comparing(kind -> kind.type().getName()));
            app.world
                    .componentsOf(member)
                    .forEach((kind, cell) -> components.put(kind, remapped(cell.value(), clones)));
            components.remove(Kind.CHILDREN);
            app.commands.put(clone, components);
        });
        app.delays.copy(clones);
        clones.forEach(app.tasks::copy);
        app.commands.endChange();
    }

    static Object remapped(Object value, Map<Entity, Entity> clones) {
        Entity target = clones.get(value instanceof Kind.Link link ? link.target() : Kind.targetOf(value));
        if (target == null) {
            return value;
        }
        return value instanceof Kind.Link
                ? new Kind.Link(target)
                : value instanceof Kind.Follows
                        ? new Kind.Follows(target)
                        : value instanceof Parent ? new Parent(target) : new Kind.OwnedBy(target);
    }
}
