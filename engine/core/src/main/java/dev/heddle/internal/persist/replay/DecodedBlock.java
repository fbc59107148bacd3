package dev.heddle.internal.persist.replay;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.frame.Clocks;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.frame.Engine.Call;
import dev.heddle.internal.inbox.Recipient;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.Keys;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One logged block, checked and thawed before any of it runs, so that a log which does not fit never stops an app in
 * mid-frame.
 */
final class DecodedBlock {
    /** The driving calls and settings, in order. */
    final List<Consumer<Engine>> calls = new ArrayList<>();

    final List<Consumer<Recipient>> deliveries = new ArrayList<>();
    final List<String> gaps = new ArrayList<>();
    final LoggedPolls polls = new LoggedPolls();
    OptionalLong checksum = OptionalLong.empty();
    int inboxCalls;
    boolean hasFrame;
    boolean closes;
    boolean failed;

    private final Thawer thawer;
    private final ThreadRecorder submitted =
            new ThreadRecorder(() -> new IllegalStateException("A command stands outside any submit."));
    private boolean hostsFrameOpen;

    /**
     * Reads a block.
     *
     * @throws ValueException if the app does not declare its values
     * @throws RuntimeException of any other kind if no recorder wrote it
     */
    DecodedBlock(LogBlock.Frame block, Thawer thawer) {
        this.thawer = thawer;
        block.inputs().forEach(this::add);
        require(!hostsFrameOpen || failed);
        if (hostsFrameOpen) {
            calls.add(engine -> engine.drive(Call.END_FRAME));
        }
    }

    private void add(LogBlock.Input input) {
        InputKind kind = InputKind.valueOf(input.kind());
        List<Long> numbers = input.numbers();
        List<@Nullable Object> values = input.values();
        require(numbers.size() == kind.numbers && !failed);
        switch (kind) {
            case START -> calls.add(engine -> engine.drive(Call.START));
            case FRAME ->
                addFrame(
                        engine -> engine.drive(
                                numbers.get(2) == Clocks.ONE_STEP ? Call.SIMULATED_STEP : Call.LOGGED_FRAME,
                                Math.max(0, numbers.get(1)),
                                numbers.get(2)),
                        false);
            case BEGIN -> addFrame(engine -> engine.drive(Call.BEGIN_FRAME, Duration.ofNanos(numbers.get(1))), true);
            case STEP ->
                addInHostsFrame(engine -> engine.drive(Call.FIXED_STEP, Duration.ofNanos(numbers.get(0))), true);
            case END -> addInHostsFrame(engine -> engine.drive(Call.END_FRAME), false);
            case SPEED -> {
                double speed = TimeSettings.DEFAULT
                        .withSpeed(Double.longBitsToDouble(numbers.get(0)))
                        .speed();
                calls.add(engine -> engine.setSpeed(speed));
            }
            case PAUSE -> calls.add(engine -> engine.setPaused(numbers.get(0) != 0));
            case ENABLE -> {
                String name = text(values.get(0));
                calls.add(engine -> engine.world().setEnabled(name, numbers.get(0) != 0));
            }
            case CLOSE -> {
                require(!hasFrame && !closes);
                closes = true;
                calls.add(Engine::close);
            }
            case FAILED -> failed = true;
            case CHECKSUM -> checksum = OptionalLong.of(numbers.get(0));
            case GAP -> gaps.add(Words.plain(text(values.get(0))));
            case CALL -> inboxCalls++;
            case EXTERNALS -> values.forEach(DecodedBlock::text);
            case POLL -> polls.addValues(numbers.get(0), numbers.get(1), List.of(thawAll(values)));
            case POLL_THREW ->
                polls.addFailure(numbers.get(0), numbers.get(1), Words.plain(text(values.get(0))), numbers.get(2) != 0);
            case EVENT -> {
                Object event = value(values.get(0));
                Keys.requireEvent(event);
                deliveries.add(world -> world.event(event));
            }
            case SUBMIT -> {
                CommandBuffer buffer = new CommandBuffer();
                submitted.lendToThisThread(buffer);
                deliveries.add(world -> world.commands(buffer));
            }
            case SPAWN -> submitted.spawn(thawAll(values));
            case DESPAWN -> submitted.despawn(Entity.fromBits(numbers.get(0)));
            case INSERT -> submitted.insert(Entity.fromBits(numbers.get(0)), thawAll(values));
            case REMOVE ->
                submitted.remove(
                        Entity.fromBits(numbers.get(0)),
                        values.stream().map(this::type).toArray(Class<?>[]::new));
            case INSERT_RESOURCE -> insertResource(type(values.get(0)), values.get(1));
            case REMOVE_RESOURCE -> submitted.removeResource(type(values.get(0)));
            case TRIGGER -> submitted.trigger(value(values.get(0)));
            case RUN -> submitted.run(action(values.get(0)));
            case CLOSE_APP -> submitted.closeApp();
        }
    }

    private void addFrame(Consumer<Engine> call, boolean staysOpen) {
        require(!hasFrame && !closes);
        hasFrame = true;
        hostsFrameOpen = staysOpen;
        calls.add(call);
    }

    private void addInHostsFrame(Consumer<Engine> call, boolean staysOpen) {
        require(hostsFrameOpen);
        hostsFrameOpen = staysOpen;
        calls.add(call);
    }

    private Object[] thawAll(List<@Nullable Object> frozen) {
        return frozen.stream().map(this::value).toArray();
    }

    @SuppressWarnings("unchecked") // It was recorded as an action on the world.
    private Consumer<World> action(@Nullable Object frozen) {
        return (Consumer<World>) thawer.thawPresent(frozen, Record.class);
    }

    private <T> void insertResource(Class<T> type, @Nullable Object frozen) {
        submitted.insertResource(type, type.cast(thawer.thawPresent(frozen, type)));
    }

    private Object value(@Nullable Object frozen) {
        return thawer.thawPresent(frozen, Object.class);
    }

    private Class<?> type(@Nullable Object name) {
        return thawer.require(text(name));
    }

    private static String text(@Nullable Object value) {
        return (String) requireNonNull(value);
    }

    private static void require(boolean inOrder) {
        if (!inOrder) {
            throw new IllegalStateException("An input is out of place, or lacks its numbers.");
        }
    }
}
