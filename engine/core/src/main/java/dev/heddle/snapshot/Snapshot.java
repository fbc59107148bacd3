package dev.heddle.snapshot;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.CapturedImage;
import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.persist.format.SnapshotFile;
import dev.heddle.internal.persist.replay.ImageHash;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.text.Words;
import dev.heddle.time.Time;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An app as it was between two frames. An app that is restored from it goes on bit for bit, at any thread count and in
 * any process. It holds the world, the clocks, the seed, messages, and what each system remembers, but neither the
 * variables that systems capture nor the sends that wait in the inbox.
 *
 * <p>It is immutable and shares nothing mutable with any world, so any thread may use it, any number of times.
 * {@link dev.heddle.SnapshotRules} says how types are saved.
 */
public final class Snapshot {
    /**
     * The checksum of one piece of a world. Any thread may hold one. It may gain components, so do not match it with a
     * record pattern.
     *
     * @param entity the owner of a component, or null for a resource
     * @param type the component or resource type, or {@code Entity.class} for the part that says that the entity exists
     * @param checksum the checksum of the value
     */
    public record Part(@Nullable Entity entity, Class<?> type, long checksum) {}

    final CapturedImage captured;

    Snapshot(CapturedImage captured) {
        this.captured = captured;
    }

    /**
     * Copies an app, which may be closed. Any thread may call it while nothing else uses the app.
     *
     * @throws IllegalStateException if the app is in use, is in a frame or has failed, or if it holds a value that
     *     cannot be saved, which the message names
     */
    public static Snapshot take(App app) {
        return new Snapshot(new AppImages(Engine.of(app.world())).take());
    }

    /**
     * Puts an app back to this moment, with no observer run. An app that has failed goes on from here. Any thread may
     * call it while nothing else uses the app. If it is refused, the app is unchanged. It gets the saved seed and
     * resources; see {@link #branchInto} to keep its own.
     *
     * @return a sentence for each way in which the app differs from the one that was saved, such as a field that is new
     *     or gone. They are also logged as warnings.
     * @throws IllegalStateException if the app is in use, is in a frame or is closed
     * @throws IllegalArgumentException if the snapshot has a type that the app does not declare, or a value that needs
     *     a migration
     * @throws dev.heddle.SystemFailure if a listener of {@link App.Builder#afterRestore} stops the restored app
     */
    public List<String> restoreInto(App app) {
        return reported(new AppImages(Engine.of(app.world())).restore(captured));
    }

    /**
     * Like {@link #restoreInto}, but the app keeps the seed that its builder was given, and its own resources of these
     * types. So many futures can branch from one world, each with its own random numbers and parameters.
     *
     * @throws IllegalArgumentException also if the app has no resource of such a type
     */
    public List<String> branchInto(App app, Class<?>... keptResources) {
        return reported(new AppImages(Engine.of(app.world())).branch(captured, Set.copyOf(List.of(keptResources))));
    }

    private static List<String> reported(List<String> differences) {
        differences.forEach(difference -> Warning.once("While restoring a snapshot: " + difference));
        return differences;
    }

    /**
     * Writes a file, or replaces it atomically: whenever the process dies, the old file or the new one is there whole.
     * It follows a symbolic link, and keeps an existing file's permissions. It logs a warning if the snapshot has types
     * that a new process of the app would not load. An interrupt does not stop it, and stays set. If another program
     * holds the old file open, as Windows lets one do, it keeps trying for two seconds.
     *
     * @throws IOException if the folder is missing or cannot be written; the old file is then as it was. Also if the
     *     folder could not be synced afterwards, which the message says; the new file is then there, but may not
     *     outlast a power cut.
     */
    public void writeTo(Path file) throws IOException {
        SnapshotFile.write(captured.image(), requireNonNull(file, "The file is null."));
        warnOfUndeclaredTypes();
    }

    /**
     * Writes the bytes that a file would have, and warns alike. It flushes the stream, and leaves it open.
     *
     * @throws IOException if it cannot be written
     */
    public void writeTo(OutputStream out) throws IOException {
        SnapshotFile.write(captured.image(), requireNonNull(out, "The stream is null."));
        warnOfUndeclaredTypes();
    }

    void warnOfUndeclaredTypes() {
        if (!captured.undeclared().isEmpty()) {
            Warning.once(
                    "A snapshot was written with types that the app does not declare, so a new process may refuse it: "
                            + Words.list(captured.undeclared().stream()
                                    .map(Words::quote)
                                    .toList())
                            + ". Name them in the builder's snapshotRules, with declare.");
        }
    }

    /**
     * Reads and checks a whole file. It loads no class and builds none of the app's values: {@link #restoreInto} does
     * that.
     *
     * @throws DamagedFileException if the file is anything but one whole snapshot that this version can read
     * @throws IOException if it cannot be read
     */
    public static Snapshot readFrom(Path file) throws IOException {
        try {
            return new Snapshot(CapturedImage.fromFile(SnapshotFile.read(requireNonNull(file, "The file is null."))));
        } catch (Damaged damage) {
            throw new DamagedFileException(file, damage);
        }
    }

    /**
     * Reads and checks one snapshot, and leaves the stream open just after it. Memory grows with the bytes that arrive,
     * so limit a stream that is not trusted.
     *
     * @throws DamagedFileException if the stream does not go on with a whole snapshot that this version can read
     * @throws IOException if it cannot be read
     */
    public static Snapshot readFrom(InputStream in) throws IOException {
        try {
            return new Snapshot(CapturedImage.fromFile(SnapshotFile.read(requireNonNull(in, "The stream is null."))));
        } catch (Damaged damage) {
            throw new DamagedFileException("The stream", damage);
        }
    }

    /** The number of frames that the app had run. */
    public long frame() {
        return captured.image().clocks().frame();
    }

    /**
     * A hash of the saved state that is the same in every process, on every JDK and in every later version of Heddle.
     * It is the checksum that a recording holds. It covers entities, the ids that wait for reuse, components,
     * resources, messages, local state, and the fixed steps and virtual time that have passed. The names of types
     * count, so renaming one changes it. It leaves out transient values, the frame number, real time, the seed and the
     * systems' turns, the time settings, change ticks, removals, readers' places and the order of iteration. So two
     * snapshots with the same hash may yet go on differently. It is not cryptographic. Any thread may call it, and each
     * call goes through the whole snapshot.
     */
    public long stateHash() {
        return ImageHash.of(captured.image());
    }

    /**
     * A checksum of a world, for telling whether two runs agree. {@link #stateHash} is a wider one. It covers entity
     * ids, and the type names and field values of components and resources, but for {@link Time} and those that are
     * declared transient. It never uses {@code hashCode}, does not depend on the order of iteration, and counts all
     * NaNs as one value. Fields marked {@code transient} are left out, and lambdas and JDK objects that are neither
     * values nor collections, such as threads, count by their type alone. It is the same in every process and on every
     * JDK, but may differ between versions of Heddle.
     *
     * @throws IllegalStateException where the world does not work, in a parallel loop, and for a class whose module
     *     hides its fields
     */
    public static long checksum(World world) {
        long[] sum = {0};
        ChecksumWalk.visit(world, block -> sum[0] += block.sum());
        return sum[0];
    }

    /**
     * What {@link #checksum} is made of, for finding where two worlds differ: the entities in the order of iteration,
     * each followed by its components, and then the resources, both in the order of their types' names. It throws as
     * that method does.
     */
    public static List<Part> checksumParts(World world) {
        List<ChecksumBlock> blocks = new ArrayList<>();
        ChecksumWalk.visit(world, blocks::add);
        return new PartList(blocks);
    }
}
