package dev.heddle.model;

import dev.heddle.Entity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The model's entities and resources, in plain collections.
 *
 * <p>The manual leaves open which id comes next. Like the engine, this reuses the slot that was freed last.
 */
final class ModelWorld {
    /** A component or a resource, with the times of its addition and its latest change. */
    record Cell(Object value, Moment addedAt, Moment changedAt) {}

    /** A time, and when the run or command that was under way then had begun. They differ after an interruption. */
    record Moment(long time, long began) {
        /** News is whatever has happened since the last run began, except what that run did itself. */
        boolean isNewsSince(long lastRunBegan) {
            return time > lastRunBegan && began != lastRunBegan;
        }
    }

    final Map<Kind, Cell> resources = new EnumMap<>(Kind.class);
    final Map<Kind, Moment> resourceRemovals = new EnumMap<>(Kind.class);

    Moment now = new Moment(1, 1);

    private final Map<Entity, Map<Kind, Cell>> entities = new HashMap<>();
    private final Map<Set<Kind>, List<Entity>> tables = new LinkedHashMap<>();
    private final Deque<Entity> freeIds = new ArrayDeque<>();
    private final Set<Kind> sparse;
    private int slots;

    ModelWorld(Set<Kind> sparse) {
        this.sparse = sparse;
    }

    /** Begins a run or a command. */
    void begin() {
        now = new Moment(now.time() + 1, now.time() + 1);
    }

    /** Lets observers interrupt the code that is under way. */
    void interruptFor(Runnable observers) {
        long began = now.began();
        begin();
        observers.run();
        now = new Moment(now.time() + 1, began);
    }

    Entity nextId() {
        return freeIds.isEmpty() ? Entity.fromBits((1L << Integer.SIZE) + slots++) : freeIds.pop();
    }

    /** Null unless the entity is alive. */
    Map<Kind, Cell> componentsOf(Entity entity) {
        return entities.get(entity);
    }

    /** Null if the entity is dead or lacks the component. */
    Object get(Entity entity, Kind kind) {
        Cell cell = entities.getOrDefault(entity, Map.of()).get(kind);
        return cell == null ? null : cell.value();
    }

    boolean isAlive(Entity entity) {
        return entities.containsKey(entity);
    }

    /** All entities, in the order of table creation and then of row. */
    List<Entity> inOrder() {
        List<Entity> all = new ArrayList<>();
        tables.values().forEach(all::addAll);
        return all;
    }

    void write(Map<Kind, Cell> cells, Kind kind, Object value) {
        Cell old = cells.get(kind);
        cells.put(kind, new Cell(value, old == null ? now : old.addedAt(), now));
    }

    /** Gives a new or live entity just these components. */
    void place(Entity entity, Map<Kind, Cell> components) {
        Map<Kind, Cell> old = entities.put(entity, components);
        Set<Kind> table = Rules.tableOf(components.keySet(), sparse);
        if (old != null && Rules.tableOf(old.keySet(), sparse).equals(table)) {
            return;
        }
        if (old != null) {
            leaveTable(entity, old.keySet());
        }
        tables.computeIfAbsent(table, kinds -> new ArrayList<>()).add(entity);
    }

    void despawn(Entity entity) {
        leaveTable(entity, entities.remove(entity).keySet());
        free(entity);
    }

    void free(Entity entity) {
        freeIds.push(Entity.fromBits(entity.bits() + (1L << Integer.SIZE)));
    }

    private void leaveTable(Entity entity, Set<Kind> kinds) {
        List<Entity> rows = tables.get(Rules.tableOf(kinds, sparse));
        Collections.swap(rows, rows.indexOf(entity), rows.size() - 1);
        rows.remove(rows.size() - 1);
    }
}
