package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The components and events that travel, which a server and its Java clients each declare. They match by their simple
 * names, their fields and their quantising, and a client passes over those that do not. It is immutable, so any thread
 * may use it.
 *
 * <p>Each is a record of booleans, numbers, strings, enums, entities and other such records, and takes at most 4,096
 * bytes. Its methods throw {@link IllegalArgumentException} for another type, a second type of one name, and more than
 * 64 components.
 */
public final class Schema {
    record EventType(RecordCodec codec, Function<Object, @Nullable Entity> subject) {}

    final List<RecordCodec> components;
    final List<EventType> events;

    private Schema(List<RecordCodec> components, List<EventType> events) {
        this.components = components;
        this.events = events;
        if (components.size() > Long.SIZE) {
            throw new IllegalArgumentException("The schema has " + components.size()
                    + " components, and 64 is the most. Join some into one record.");
        }
        Set<String> names = new HashSet<>();
        for (RecordCodec codec : Stream.concat(
                        components.stream(), events.stream().map(EventType::codec))
                .toList()) {
            if (!names.add(codec.type.getSimpleName())) {
                throw new IllegalArgumentException("The schema has two types called " + codec.type.getSimpleName()
                        + ". Name each once, or rename one.");
            }
        }
    }

    /** A schema of components. The first seven take the fewest bytes. */
    public static Schema of(Class<?>... components) {
        return new Schema(
                List.of(components).stream()
                        .map(type -> new RecordCodec(type, 0))
                        .toList(),
                List.of());
    }

    /**
     * Rounds the floats and doubles of one of its components to multiples of a step, above 0. They take fewer bytes,
     * and a change that rounds to the same sends nothing.
     */
    public Schema quantised(Class<?> component, double step) {
        if (!(step > 0 && Double.isFinite(step))) {
            throw new IllegalArgumentException(
                    "The step for " + component.getSimpleName() + " is " + step + "; give a finite one above 0.");
        }
        List<RecordCodec> changed = new ArrayList<>(components);
        changed.set(numberOf(component), new RecordCodec(component, step));
        return new Schema(List.copyOf(changed), events);
    }

    /**
     * Adds an event. When the server triggers one, so does each client that sees its subject.
     *
     * @param subject gives the entity that it is about, or null for one that all clients get
     */
    public <E extends Record> Schema withEvent(Class<E> type, Function<E, @Nullable Entity> subject) {
        requireNonNull(subject, "The function is null.");
        return new Schema(
                components,
                Stream.concat(
                                events.stream(),
                                Stream.of(new EventType(
                                        new RecordCodec(type, 0), event -> subject.apply(type.cast(event)))))
                        .toList());
    }

    int numberOf(Class<?> component) {
        for (int number = 0; number < components.size(); number++) {
            if (components.get(number).type == component) {
                return number;
            }
        }
        throw new IllegalArgumentException(
                component.getSimpleName() + " is no component of the schema. Name it in Schema.of.");
    }

    long maskOf(Class<?>... some) {
        return Stream.of(some).mapToLong(type -> 1L << numberOf(type)).reduce(0, (one, other) -> one | other);
    }
}
