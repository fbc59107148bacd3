package dev.heddle.internal.persist.replay;

import dev.heddle.internal.persist.image.LogBlock;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a logged input is. Logs hold the names, which must never change. */
public enum InputKind {
    /** {@code STARTUP} ran. */
    START(0),
    /** A whole frame: its number, its real delta, and the real time that counts whatever the cap. */
    FRAME(3),
    /** A host began a frame: its number and its real delta. */
    BEGIN(2),
    /** A host's step: its length. */
    STEP(1),
    /** A host ended its frame. */
    END(0),
    /** The host set the speed: the bits of a double. */
    SPEED(1),
    /** The host set its pause: 1 or 0. */
    PAUSE(1),
    /** The app closed. What follows was in its last drain. */
    CLOSE(0),
    /** The app failed. */
    FAILED(0),
    /** The world's {@link ImageHash} once the block's frame had ended. */
    CHECKSUM(1),
    /** Something is missing, which the one value says. */
    GAP(0),
    /** A call ran in the drain, and changed nothing through the World. */
    CALL(0),
    /** An event in the drain, the one value. */
    EVENT(0),
    /** A buffer in the drain, of the commands that follow. */
    SUBMIT(0),
    /** The values are components. */
    SPAWN(0),
    /** An entity's bits. */
    DESPAWN(1),
    /** An entity's bits; the values are components. */
    INSERT(1),
    /** An entity's bits; the values are the names of types. */
    REMOVE(1),
    /** The values are the name of a type and a resource. */
    INSERT_RESOURCE(0),
    /** The one value is the name of a type. */
    REMOVE_RESOURCE(0),
    /** The one value is an event. */
    TRIGGER(0),
    /** The last of the kinds that format version 1 has. */
    CLOSE_APP(0),
    /** The one value is an action, which is a record. */
    RUN(0),
    /** The values name the owner of each of the app's externals. It is alone in the block after the first snapshot. */
    EXTERNALS(0),
    /**
     * An external's place in that list, and how often it had been polled in this block; the values are what it gave.
     */
    POLL(2),
    /** The same two numbers, and 1 for an {@link Error}; the one value is the text of what the source threw. */
    POLL_THREW(3),
    /** The host switched the system or set that the one value names: 1 for on, or 0. */
    ENABLE(1);

    /** How many numbers it has. */
    final int numbers;

    InputKind(int numbers) {
        this.numbers = numbers;
    }

    LogBlock.Input of(long... withNumbers) {
        return of(List.of(), withNumbers);
    }

    LogBlock.Input of(List<@Nullable Object> values, long... withNumbers) {
        return new LogBlock.Input(name(), Arrays.stream(withNumbers).boxed().toList(), values);
    }

    Stream<LogBlock.Input> allIn(LogBlock.Frame block) {
        return block.inputs().stream().filter(input -> input.kind().equals(name()));
    }

    boolean isIn(LogBlock.Frame block) {
        return allIn(block).findAny().isPresent();
    }

    OptionalLong firstNumberIn(LogBlock.Frame block) {
        return allIn(block)
                .flatMap(input -> input.numbers().stream())
                .mapToLong(number -> number)
                .findFirst();
    }
}
