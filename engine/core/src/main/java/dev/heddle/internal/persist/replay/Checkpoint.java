package dev.heddle.internal.persist.replay;

import dev.heddle.internal.persist.CapturedImage;
import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.persist.format.LogReader;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.LogBlock;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds the moment of a log at which a snapshot was taken. A rollback or the closing can bring one frame's number
 * twice, so a checksum decides wherever the log has one.
 *
 * @param blocks how many blocks of the log lead up to it, the first snapshot included
 * @param wasCompared whether a checksum in the log agreed with it. Being the log's own start does not count.
 */
public record Checkpoint(CapturedImage captured, long blocks, boolean wasCompared) {

    /** Reads the log as far as it must. Throws {@link IllegalArgumentException} if no one moment fits. */
    public static Checkpoint find(CapturedImage captured, InputStream log) throws IOException {
        long wantedFrame = captured.image().clocks().frame();
        long wantedHash = ImageHash.of(captured.image());
        LogReader reader = new LogReader(log);
        LogBlock.State start = Replayer.startOf(reader);
        List<Long> unchecked = new ArrayList<>();
        long reached = 0;
        long blocks = 1;
        for (LogBlock block = start; block != null; block = next(reader, !unchecked.isEmpty()), blocks++) {
            OptionalLong hash;
            if (block instanceof LogBlock.Frame inputs) {
                OptionalLong frame =
                        (InputKind.FRAME.isIn(inputs) ? InputKind.FRAME : InputKind.BEGIN).firstNumberIn(inputs);
                reached = frame.orElse(reached);
                hash = InputKind.CHECKSUM.firstNumberIn(inputs);
                if (reached == wantedFrame && frame.isPresent() && hash.isEmpty() && !InputKind.FAILED.isIn(inputs)) {
                    unchecked.add(blocks);
                } else if (frame.isEmpty() && hash.isPresent() && !InputKind.CLOSE.isIn(inputs)) {
                    // The frame before has its checksum after all.
                    unchecked.remove(Long.valueOf(blocks - 1));
                }
            } else {
                Image image = ((LogBlock.State) block).image();
                reached = image.clocks().frame();
                hash = OptionalLong.of(ImageHash.of(image));
            }
            if (reached == wantedFrame && hash.equals(OptionalLong.of(wantedHash))) {
                return new Checkpoint(captured, blocks, blocks > 1);
            }
        }
        if (unchecked.size() == 1) {
            return new Checkpoint(captured, unchecked.get(0), false);
        }
        throw new IllegalArgumentException(
                "The snapshot is of frame " + wantedFrame + ", and the log, which runs from frame "
                        + start.image().clocks().frame() + " to " + reached
                        + (unchecked.isEmpty()
                                ? ", has no such moment. Use a snapshot of the recorded run, or none."
                                : ", has that frame more than once, with no checksum to tell which it is. Use a snapshot of a frame that has one, or none."));
    }

    /** Damage after a moment that fits is for the replay to meet in its turn. */
    private static @Nullable LogBlock next(LogReader reader, boolean hasAMoment) throws IOException {
        try {
            return reader.next();
        } catch (Damaged damage) {
            if (hasAMoment) {
                return null;
            }
            throw damage;
        }
    }
}
