package dev.heddle.internal.relation;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.schema.TypeKey;
import dev.heddle.internal.storage.Dependents;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.types.Keys;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A world's relations, and the carrying out of their rules for dead targets.
 *
 * <p>A despawn, or a link to a dead entity, only notes that target. Once the change is complete, and before any
 * observer hears of it, {@link #settle} unlinks or despawns the sources. Those despawns note further targets, so a
 * chain of any length needs no recursion.
 */
public final class Relations implements Dependents, SavedPart<Relations.Saved> {
    /** Files hold this record and the next by their names and those of their fields. */
    public record Saved(List<Order> orders) {}

    /** The order of linking, which the components do not tell. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Order(@Nullable TypeKey key, String field, long[] sources) {}

    private final Storage storage;
    private final List<Relation> all = new ArrayList<>(0);

    /** Those that no plugin keeps. */
    private final List<Relation> own = new ArrayList<>(0);

    /** Those of the latter whose sources cannot keep a dead target. */
    private Relation[] strict = {};

    private final Deque<Long> deadTargets = new ArrayDeque<>(0);
    private boolean unsettled;
    private @Nullable RelationField hierarchy;

    public Relations(Storage storage) {
        this.storage = storage;
    }

    /** Adds one while the app is built, before any query is declared. */
    public void add(RelationField field) {
        Relation relation = new Relation(field, storage);
        if (of(field.type()).anyMatch(other -> other.field.index() == field.index())) {
            throw new IllegalStateException(
                    relation + " is added as a relation twice, by the builder or a plugin. Add it only once.");
        }
        all.add(relation);
        if (field.listing() != null) {
            hierarchy = field;
            return;
        }
        own.add(relation);
        TypeLinks links = relation.type.links instanceof TypeLinks known ? known : new TypeLinks(this);
        links.fields.add(relation);
        relation.type.links = links;
        if (field.onDeadTarget() != OnDeadTarget.KEEP) {
            strict = Stream.concat(Stream.of(strict), Stream.of(relation)).toArray(Relation[]::new);
            storage.tellOfDespawns(this);
        }
        storage.onTrim(() -> rebuild(relation, relation.lists.toArray()));
    }

    public List<Relation> all() {
        return all;
    }

    /** The relation that a plugin keeps, or null if the app lacks that plugin. */
    public @Nullable RelationField hierarchy() {
        return hierarchy;
    }

    private Stream<Relation> of(Class<?> type) {
        return all.stream().filter(relation -> relation.field.type() == type);
    }

    /** The field is null for a relation's only one. */
    public Relation require(Class<?> type, @Nullable String field) {
        List<Relation> fields =
                of(requireNonNull(type, "The relation is null.")).toList();
        List<Relation> named = fields.stream()
                .filter(relation -> field == null || relation.field.name().equals(field))
                .toList();
        if (named.size() == 1) {
            return named.get(0);
        }
        throw new IllegalArgumentException(
                fields.isEmpty()
                        ? Keys.nameOf(type)
                                + " is not a relation of this app. Call addRelation on the builder, or add the plugin that it belongs to."
                        : "The targets of the relation " + Keys.nameOf(type) + " are "
                                + fields.stream()
                                        .map(relation -> relation.field.name())
                                        .toList() + ". Name one of them.");
    }

    void link(Relation relation, long source, Object value) {
        Entity target = relation.field.targetOf(value);
        if (target != null) {
            relation.lists.add(target.bits(), source);
            if (relation.field.onDeadTarget() != OnDeadTarget.KEEP && !storage.isAlive(target.bits())) {
                noteDead(target.bits());
            }
        }
    }

    @Override
    public boolean existFor(long id) {
        for (Relation relation : strict) {
            if (relation.lists.count(id) > 0) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void despawned(long id) {
        if (existFor(id)) {
            noteDead(id);
        }
    }

    private void noteDead(long target) {
        deadTargets.add(target);
        unsettled = true;
    }

    /** It must follow each change. */
    public void settle() {
        if (unsettled) {
            settleAll();
        }
    }

    private void settleAll() {
        for (Long target = deadTargets.poll(); target != null; target = deadTargets.poll()) {
            // Among entities that are spawned together, a target may come after its source.
            if (!storage.isAlive(target)) {
                for (Relation relation : strict) {
                    letGo(relation, target);
                }
            }
        }
        unsettled = false;
    }

    private void letGo(Relation relation, long target) {
        Object[] type = {relation.field.type()};
        while (relation.lists.count(target) > 0) {
            if (relation.field.onDeadTarget() == OnDeadTarget.DESPAWN) {
                storage.despawn(relation.lists.first(target));
            } else {
                storage.remove(relation.lists.first(target), type, 0, 1);
            }
        }
    }

    @Override
    public Class<Saved> savedAs() {
        return Saved.class;
    }

    @Override
    public @Nullable Saved save() {
        List<Order> orders = own.stream()
                .map(relation ->
                        new Order(new TypeKey(relation.field.type()), relation.field.name(), relation.lists.toArray()))
                .filter(order -> order.sources.length > 0)
                .toList();
        return orders.isEmpty() ? null : new Saved(orders);
    }

    @Override
    public Runnable prepare(@Nullable Saved saved, Consumer<String> differences) {
        Map<List<Object>, long[]> orders = new HashMap<>();
        if (saved != null) {
            saved.orders.stream()
                    .filter(order -> order.key != null)
                    .forEach(order -> orders.put(
                            List.of(requireNonNull(order.key).type, order.field), requireNonNull(order.sources)));
        }
        return () -> {
            deadTargets.clear();
            own.forEach(relation -> rebuild(
                    relation, orders.getOrDefault(List.of(relation.field.type(), relation.field.name()), new long[0])));
        };
    }

    /**
     * The components decide. Sources that the order lacks, as when the type was no relation then, follow in the order
     * of iteration.
     */
    private void rebuild(Relation relation, long[] order) {
        relation.lists = new SourceLists();
        for (long source : order) {
            linkIfMissing(relation, source);
        }
        for (int index = 0; index < storage.tables.count(); index++) {
            Table table = storage.tables.get(index);
            for (int row = 0; table.has(relation.type.id) && row < table.size(); row++) {
                linkIfMissing(relation, table.idAt(row));
            }
        }
    }

    private void linkIfMissing(Relation relation, long source) {
        Object value = relation.lists.contains(source) ? null : storage.get(source, relation.type);
        if (value != null) {
            link(relation, source, value);
        }
    }
}
