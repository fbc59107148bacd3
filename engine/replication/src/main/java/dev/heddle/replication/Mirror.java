package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A Java client's end, which applies messages to a world of its own. Observers and change filters there fire as for any
 * other change. Leave the mirrored entities alive and their mirrored components alone, and add others as you like.
 *
 * <p>It is for one thread at a time, wherever that world works: between frames, in an exclusive system, or in a call
 * through the inbox. Snapshots do not hold it.
 */
public final class Mirror {
    /** The client's codecs by the server's numbers, which are null for the types that it skips. */
    private record Types(
            long firstTick,
            List<@Nullable RecordCodec> components,
            List<@Nullable RecordCodec> events,
            List<String> skipped) {}

    private final Schema schema;
    private final LocalEntities entities = new LocalEntities();
    private Types types = new Types(0, List.of(), List.of(), List.of());
    private int session = -1;
    private long tick;
    private long lastInput;
    private long nextEvent;

    /** A mirror that has had no message yet. */
    public Mirror(Schema schema) {
        this.schema = requireNonNull(schema, "The schema is null.");
    }

    /**
     * Applies a whole message from {@link Update#toBytes}, unless it is a duplicate or has been overtaken. Then send
     * the server this mirror's {@link #receipt}. The first message of a new session despawns all that earlier ones
     * brought.
     *
     * @return whether it was applied
     * @throws BadMessageException if it is damaged, over 2 MiB, of a newer format, or does not follow from the earlier
     *     ones. Nothing has changed then.
     */
    public boolean apply(World world, byte[] bytes) throws BadMessageException {
        requireNonNull(world, "The world is null.");
        Wire.Message message = Wire.read(bytes);
        if (message.session() < session) {
            return false;
        }
        boolean isNewSession = message.session() > session;
        Types known = typesOf(message, isNewSession);
        if (!isNewSession && message.tick() <= tick) {
            return false;
        }
        check(message, known, isNewSession);
        if (isNewSession) {
            entities.clear(world);
            nextEvent = 0;
        }
        types = known;
        session = message.session();
        tick = message.tick();
        lastInput = message.lastInput();
        for (Wire.Entry entry : message.entries()) {
            entities.apply(world, entry, known.components);
        }
        entities.linkParents(world);
        // After a gap they are of no use, and the server goes back once it hears of that.
        while (nextEvent >= message.firstEvent()
                && nextEvent < message.firstEvent() + message.events().size()) {
            Wire.Event event = message.events().get((int) (nextEvent++ - message.firstEvent()));
            RecordCodec codec = known.events.get(event.type());
            if (codec != null) {
                entities.trigger(world, codec, event.bytes());
            }
        }
        entities.endTick(world);
        return true;
    }

    private Types typesOf(Wire.Message message, boolean isNewSession) throws BadMessageException {
        Wire.Greeting greeting = message.greeting();
        if (isNewSession ? greeting == null : greeting != null && greeting.firstTick() != types.firstTick) {
            throw new BadMessageException(
                    "this mirror has not followed session " + message.session()
                            + " from its start, or that number was used twice. Connect again, with a higher one.",
                    null);
        }
        if (greeting == null || !isNewSession) {
            return types;
        }
        List<String> skipped = new ArrayList<>();
        return new Types(
                greeting.firstTick(),
                match(greeting.components(), schema.components, skipped),
                match(
                        greeting.events(),
                        schema.events.stream().map(Schema.EventType::codec).toList(),
                        skipped),
                List.copyOf(skipped));
    }

    private static List<@Nullable RecordCodec> match(
            List<String> signatures, List<RecordCodec> own, List<String> skipped) {
        Map<String, RecordCodec> unmatched =
                own.stream().collect(Collectors.toMap(codec -> codec.signature, codec -> codec));
        List<@Nullable RecordCodec> codecs = new ArrayList<>();
        for (String signature : signatures) {
            RecordCodec codec = unmatched.remove(signature);
            codecs.add(codec);
            if (codec == null) {
                skipped.add(signature);
            }
        }
        return codecs;
    }

    /**
     * Builds every value once and throws it away, so that nothing can be refused after the world has begun to change.
     */
    private void check(Wire.Message message, Types known, boolean isNewSession) throws BadMessageException {
        boolean follows = true;
        for (Wire.Entry entry : message.entries()) {
            if (Long.SIZE - Long.numberOfLeadingZeros(entry.present()) > known.components.size()) {
                throw BadMessageException.damaged("it has a component that its session has not named");
            }
            Iterator<byte[]> values = entry.values().iterator();
            for (long rest = entry.present(); rest != 0; rest &= rest - 1) {
                RecordCodec codec = known.components.get(Long.numberOfTrailingZeros(rest));
                byte[] value = (entry.sent() & Long.lowestOneBit(rest)) == 0 ? null : values.next();
                if (codec != null && value != null) {
                    codec.decode(value, Entity::fromBits);
                } else if (codec != null) {
                    follows &= !isNewSession && entities.has(entry.id(), codec.type);
                }
            }
        }
        for (Wire.Event event : message.events()) {
            if (event.type() >= known.events.size()) {
                throw BadMessageException.damaged("it has an event that its session has not named");
            }
            RecordCodec codec = known.events.get(event.type());
            if (codec != null) {
                codec.decode(event.bytes(), Entity::fromBits);
            }
        }
        if (!follows) {
            throw new BadMessageException(
                    "it builds on an update that this mirror has not applied. Acknowledge only what has been applied, and connect again.",
                    null);
        }
    }

    /** What it has applied so far. Before the first message its session is -1. */
    public Receipt receipt() {
        return new Receipt(session, tick, nextEvent);
    }

    /** The number of this client's last input that the server had applied, as of the last message. */
    public long lastInput() {
        return lastInput;
    }

    /**
     * The entity that stands for one of the server's. One that a component points at has one even out of view, which
     * then lacks {@link Mirrored} and all mirrored components.
     */
    public Optional<Entity> localOf(long serverId) {
        return Optional.ofNullable(entities.localOf(serverId));
    }

    /**
     * The signatures of the server's types that it passes over, since its schema lacks them or has them in another
     * form.
     */
    public List<String> skippedTypes() {
        return types.skipped;
    }
}
