package dev.heddle.replication;

import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.inspect.Inspect;
import dev.heddle.replication.Game.At;
import dev.heddle.replication.Game.Banner;
import dev.heddle.replication.Game.Eyes;
import dev.heddle.replication.Game.Gold;
import dev.heddle.replication.Game.Health;
import dev.heddle.replication.Game.HeldBy;
import dev.heddle.replication.Game.OwnedBy;
import dev.heddle.replication.Game.Party;
import dev.heddle.replication.Game.Stealth;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out a client's view of the {@link Game} from the whole world, as the manual describes it. */
final class Oracle {
    Entity avatar;
    double radius;
    double margin;
    Set<Entity> seen = Set.of();
    Map<Entity, Set<Object>> view = Map.of();

    View asView() {
        return radius == Double.POSITIVE_INFINITY ? View.everything(avatar) : View.within(avatar, radius, margin);
    }

    void update(World world) {
        seen = Inspect.entities(world).stream()
                .filter(entity -> sees(world, entity, 0))
                .collect(Collectors.toSet());
        view = new HashMap<>();
        for (Entity entity : Inspect.entities(world)) {
            Party party = world.get(entity, Party.class);
            boolean isFellow =
                    party != null && party.equals(world.get(avatar, Party.class)) && !isHidden(world, entity);
            boolean isOwn = entity.equals(avatar) || world.has(entity, OwnedBy.class);
            for (Object component : Inspect.componentsOf(world, entity)) {
                if (Game.SENT.contains(component.getClass())
                        && ((seen.contains(entity) && (isOwn || !(component instanceof Gold)))
                                || (isFellow && component instanceof Health))) {
                    view.computeIfAbsent(entity, first -> new HashSet<>()).add(component);
                }
            }
        }
    }

    private boolean isHidden(World world, Entity entity) {
        Stealth stealth = world.get(entity, Stealth.class);
        Eyes eyes = world.get(avatar, Eyes.class);
        OwnedBy owned = world.get(entity, OwnedBy.class);
        return world.has(entity, Disabled.class)
                || (!entity.equals(avatar)
                        && ((stealth != null && (eyes == null || eyes.level() < stealth.level()))
                                || (owned != null && !avatar.equals(owned.owner()))));
    }

    private boolean sees(World world, Entity entity, int depth) {
        if (entity == null
                || depth > 20
                || !world.isAlive(entity)
                || Inspect.componentsOf(world, entity).isEmpty()
                || isHidden(world, entity)) {
            return false;
        }
        if (entity.equals(avatar) || world.has(entity, OwnedBy.class)) {
            return true;
        }
        if (world.has(entity, HeldBy.class)) {
            return sees(world, world.get(entity, HeldBy.class).holder(), depth + 1);
        }
        At own = world.get(avatar, At.class);
        At theirs = world.get(entity, At.class);
        return radius == Double.POSITIVE_INFINITY
                || world.has(entity, Banner.class)
                || (own != null
                        && theirs != null
                        && Math.hypot(apart(own.x(), theirs.x()), apart(own.y(), theirs.y()))
                                <= radius + (seen.contains(entity) ? margin : 0));
    }

    private static int apart(int one, int other) {
        return Math.min(Math.floorMod(one - other, Game.SIDE), Math.floorMod(other - one, Game.SIDE));
    }
}
