package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import org.jspecify.annotations.Nullable;

/**
 * How far a client sees, and how much it may be sent. The {@link Replication}'s rules narrow and widen that. It is
 * immutable, so any thread may use it.
 */
public final class View {
    private static final int LEAST_BUDGET = 64;
    private static final int MOST_BUDGET = 1 << 20;

    final @Nullable Entity avatar;
    final double radius;
    final double margin;
    final int budget;

    private View(@Nullable Entity avatar, double radius, double margin, int budget) {
        this.avatar = avatar;
        this.radius = radius;
        this.margin = margin;
        this.budget = budget;
    }

    /**
     * A view with no bounds.
     *
     * @param avatar the client's own entity, which it always sees and which rules ask about, or null for an onlooker
     */
    public static View everything(@Nullable Entity avatar) {
        return new View(avatar, Double.POSITIVE_INFINITY, 0, MOST_BUDGET);
    }

    /**
     * A view around the client's own entity. Another comes into it within the radius, and leaves only beyond the radius
     * and the margin, so that nothing flickers at the edge.
     *
     * @throws IllegalArgumentException unless both are finite and at least 0
     */
    public static View within(Entity avatar, double radius, double margin) {
        if (!(radius >= 0 && margin >= 0 && Double.isFinite(radius + margin))) {
            throw new IllegalArgumentException("A view has the radius " + radius + " and the margin " + margin
                    + "; give finite ones of 0 or more.");
        }
        return new View(requireNonNull(avatar, "The avatar is null."), radius, margin, MOST_BUDGET);
    }

    /**
     * Keeps each message to so many bytes, and lets what has the lowest priority wait. The avatar, one event with its
     * subject, and one other entity go even if they do not fit. The default is the most.
     *
     * @throws IllegalArgumentException unless it is from 64 to 1,048,576
     */
    public View withBudget(int bytes) {
        if (bytes < LEAST_BUDGET || bytes > MOST_BUDGET) {
            throw new IllegalArgumentException(
                    "The budget is " + bytes + " bytes; give one from " + LEAST_BUDGET + " to " + MOST_BUDGET + ".");
        }
        return new View(avatar, radius, margin, bytes);
    }

    boolean isBounded() {
        return radius < Double.POSITIVE_INFINITY;
    }

    /** 0 for none, which is no entity's id. */
    long avatarId() {
        return avatar == null ? 0 : avatar.bits();
    }
}
