package dev.heddle.space;

import dev.heddle.World;
import dev.heddle.app.Plugin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The resource that holds the index of each space that is updated simultaneously. Files hold it by its name. */
final class Indexes {
    /** Files hold this record and the next by their names and those of their fields. */
    record Saved(List<Members> spaces) {}

    /** In the order in which they were indexed, from which the same index follows again. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Members(String space, long[] ids, double[] x, double[] y, double[] z, List<List<Object>> carried) {}

    static final Plugin PLUGIN = app -> app.addResource(new Indexes(List.of()))
            .snapshotRules(rules ->
                    rules.addCodec(Indexes.class, Saved.class, Indexes::save, saved -> new Indexes(saved.spaces)));

    // Transient, so that a world's checksum leaves out what merely follows from its components.
    private final transient Map<String, SharedIndex> byName = new TreeMap<>();
    private final transient Map<String, Members> unloaded = new HashMap<>();

    /** Another object whenever a space has got another index. */
    transient Object version = new Object();

    private Indexes(List<Members> saved) {
        saved.forEach(members -> unloaded.put(members.space, members));
    }

    private Saved save() {
        return new Saved(byName.values().stream().map(SharedIndex::save).toList());
    }

    /** Gives a space an index, which is empty unless it has just come out of a snapshot. */
    void open(Layout<?> layout, World world) {
        SharedIndex index = new SharedIndex(layout, world);
        Optional.ofNullable(unloaded.remove(layout.shape().name)).ifPresent(index::load);
        byName.put(layout.shape().name, index);
        version = new Object();
    }

    @Nullable
    SharedIndex find(String name) {
        return byName.get(name);
    }
}
