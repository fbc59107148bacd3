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
        Map<Entity, Map<Kind, Object>> members = new LinkedHashMap<>(Map.of(root, components));
        if (command.hasChild()) {
            app.meet(Feature.PREFAB_WITH_CHILD);
            members.put(
                    app.world.nextId(),
                    new LinkedHashMap<>(new TreeMap<Kind, Object>(
                                    Map.of(Kind.FOLLOWS, new Kind.Follows(root), Kind.PARENT, new Parent(root)))
                            .descendingMap()));
        }
        spawnTogether(members);
        app.commands.endChange();
    }

    /** Children are listed at once, and go with a parent that a relation despawns at once. */
    private void spawnTogether(Map<Entity, Map<Kind, Object>> members) {
        Map<Entity, List<Entity>> children = new LinkedHashMap<>();
        members.forEach((member, components) -> {
            List<Entity> own = members.keySet().stream()
                    .filter(other ->
                            new Parent(member).equals(members.get(other).get(Kind.PARENT))
                                    && !closesLoop(other, members))
                    .toList();
            if (!own.isEmpty()) {
                children.put(member, own);
                components.put(Kind.CHILDREN, own);
            }
            app.commands.put(member, components);
        });
        List<Entity> dead;
        do {
            app.commands.settle();
            dead = children.keySet().stream()
                    .filter(parent -> !app.world.isAlive(parent))
                    .toList();
            dead.forEach(parent ->
                    children.remove(parent).stream().filter(app.world::isAlive).forEach(app.commands::takeOut));
        } while (!dead.isEmpty());
    }

    /** A made-up id can give the first member one of its own descendants for a parent, or any member itself. */
    private static boolean closesLoop(Entity member, Map<Entity, Map<Kind, Object>> members) {
        List<Entity> order = List.copyOf(members.keySet());
        Entity at = member;
        for (int steps = 0;
                steps < order.size()
                        && order.indexOf(at) >= order.indexOf(member)
                        && members.get(at).get(Kind.PARENT) instanceof Parent parent;
                steps++) {
            at = parent.entity();
            if (at.equals(member)) {
                return true;
            }
        }
        return false;
    }

    /** The manual leaves open in which order the members are spawned. Like the engine, children come last. */
    void cloneGroup(Entity root) {
        if (app.world.inOrder().size() >= Command.FULL) {
            return;
        }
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
        Map<Entity, Map<Kind, Object>> members = new LinkedHashMap<>();
        clones.forEach((member, clone) -> {
            Map<Kind, Object> components =
                    new TreeMap<>(Comparator.comparing(kind -> kind.type().getName()));
            app.world
                    .componentsOf(member)
                    .forEach((kind, cell) -> components.put(kind, remapped(cell.value(), clones)));
            components.remove(Kind.CHILDREN);
            members.put(clone, new LinkedHashMap<>(components));
        });
        spawnTogether(members);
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
