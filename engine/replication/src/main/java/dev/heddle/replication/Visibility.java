package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Works out what one client may see of an entity in one tick. It only reads. */
final class Visibility {
    /** It also ends a loop of holders. */
    private static final int MOST_HOLDERS = 100;

    final View view;
    final @Nullable Replica avatar;
    private final Replicas replicas;
    private final Rules rules;
    private final LongPredicate wasSeen;

    Visibility(Replicas replicas, View view, LongPredicate wasSeen) {
        this.replicas = replicas;
        this.view = view;
        this.wasSeen = wasSeen;
        rules = replicas.rules;
        avatar = replicas.targetOf(view.avatar);
    }

    boolean sees(Replica entity) {
        Replica replica = entity;
        for (int holders = 0; replica != null && holders <= MOST_HOLDERS; holders++) {
            if (replica.facts == null) {
                return replica == avatar || isInRange(replica);
            }
            if (isHidden(replica)) {
                return false;
            }
            if (replica == avatar || replicas.keyOf(replica, Fact.Kind.OWNER) != null) {
                return true;
            }
            Object holder = replicas.keyOf(replica, Fact.Kind.HOLDER);
            if (holder == null) {
                return replicas.keyOf(replica, Fact.Kind.EVERYWHERE) != null || isInRange(replica);
            }
            replica = replicas.targetOf(holder);
        }
        return false;
    }

    private boolean isInRange(Replica replica) {
        if (!view.isBounded()) {
            return true;
        }
        if (avatar == null || avatar.position == null || replica.position == null) {
            return false;
        }
        double squared = requireNonNull(rules.space).distanceSquared(avatar.position, replica.position);
        double outer = view.radius + view.margin;
        return squared <= view.radius * view.radius || (squared <= outer * outer && wasSeen.test(replica.id));
    }

    /** What overrides every reason to show it. */
    private boolean isHidden(Replica replica) {
        if (replicas.keyOf(replica, Fact.Kind.DISABLED) != null) {
            return true;
        }
        if (replica == avatar) {
            return false;
        }
        Object owner = replicas.keyOf(replica, Fact.Kind.OWNER);
        if (owner != null && !owner.equals(view.avatar)) {
            return true;
        }
        for (Rules.Rule rule : rules.tests) {
            Object theirs = replica.keyOf(rule.ofEntity());
            Object own = avatar == null ? null : avatar.keyOf(rule.ofAvatar());
            if (theirs != null && (own == null || !rule.allows().test(own, theirs))) {
                return true;
            }
        }
        return false;
    }

    long componentsOf(Replica replica, boolean isSeen) {
        boolean isOwn = replica == avatar || replicas.keyOf(replica, Fact.Kind.OWNER) != null;
        long allowed = !isSeen ? 0 : isOwn ? ~0L : ~rules.ownerOnly;
        for (int number = 0; replica.facts != null && number < rules.groups.size(); number++) {
            Rules.Group group = rules.groups.get(number);
            Object key = groupOfAvatar(group.fact());
            if (key != null && key.equals(replica.keyOf(group.fact())) && !isHidden(replica)) {
                allowed |= group.shared();
            }
        }
        return replica.present & allowed;
    }

    @Nullable
    Object groupOfAvatar(Fact fact) {
        Object key = avatar == null ? null : avatar.keyOf(fact);
        return key == Fact.NOBODY ? null : key;
    }
}
