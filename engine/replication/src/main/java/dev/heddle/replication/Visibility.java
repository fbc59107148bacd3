package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Works out what one client may see of an entity in one tick. */
final class Visibility {
    /** It also ends a loop of holders. */
    private static final int MOST_HOLDERS = 100;

    final View view;
    final @Nullable Replica avatar;
    private final Replicas replicas;
    private final Rules rules;
    private final LongPredicate wasSeen;
    private int holdersLeft;

    Visibility(Replicas replicas, View view, LongPredicate wasSeen) {
        this.replicas = replicas;
        this.view = view;
        this.wasSeen = wasSeen;
        rules = replicas.rules;
        avatar = replicas.targetOf(view.avatar);
    }

    boolean sees(Replica replica) {
        holdersLeft = MOST_HOLDERS;
        return seesThroughHolders(replica);
    }

    private boolean seesThroughHolders(Replica replica) {
        if (replica.facts == null) {
            return replica == avatar || isInRange(replica);
        }
        if (isHidden(replica)) {
            return false;
        }
        if (replica == avatar || replicas.keyOf(replica, Fact.Kind.OWNER) != null) {
            return true;
        }
        boolean isHeld = false;
        for (Fact fact : rules.facts) {
            if (fact.kind() == Fact.Kind.HOLDER && replica.keyOf(fact) != null) {
                Replica holder = replicas.targetOf(replica.keyOf(fact));
                if (holder == null || holdersLeft-- == 0 || !seesThroughHolders(holder)) {
                    return false;
                }
                isHeld = true;
            }
        }
        return isHeld || replicas.keyOf(replica, Fact.Kind.EVERYWHERE) != null || isInRange(replica);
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
        for (Fact fact : rules.facts) {
            Object owner = fact.kind() == Fact.Kind.OWNER ? replica.keyOf(fact) : null;
            if (owner != null && !owner.equals(view.avatar)) {
                return true;
            }
        }
        for (Rules.Rule rule : rules.tests) {
            Object theirs = replica.keyOf(rule.ofEntity());
            Object own = avatar == null ? null : avatar.keyOf(rule.ofAvatar());
            if (theirs != null
                    && (own == null
                            || own == Fact.NOBODY
                            || theirs == Fact.NOBODY
                            || !rule.allows().test(own, theirs))) {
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
