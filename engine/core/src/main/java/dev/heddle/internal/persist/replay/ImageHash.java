package dev.heddle.internal.persist.replay;

import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.persist.image.ChannelImage;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.persist.image.SystemImage;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.schema.frozen.FrozenHash;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.time.TimeSettings;
import java.util.Arrays;
import java.util.List;

/**
 * The checksum in an input log: of the ids, components, resources, messages, local state and clocks that a snapshot
 * would hold, whatever the order of tables and rows. Logs hold it, so it must never change.
 */
public final class ImageHash {
    private final FrozenHash values = new FrozenHash();
    private long sum;

    private ImageHash() {}

    public static long of(Image image) {
        ImageHash hash = new ImageHash();
        hash.add("clocks", image.clocks().steps(), image.clocks().virtualElapsed());
        hash.add(
                "ids",
                image.ids().usedSlots(),
                Arrays.stream(image.ids().free()).reduce(0, Hashes::then));
        image.tables().forEach(hash::add);
        for (ResourceImage resource : image.resources()) {
            // The host may set the speed at any moment between two frames, and the clocks show what follows from it.
            String type = resource.type();
            if (resource.value() != null
                    && !type.equals(TimeSettings.class.getName())
                    && !HostBookkeeping.isLeftOut(type)) {
                hash.add(
                        type,
                        0,
                        HostBookkeeping.countsAsEmpty(type)
                                ? HostBookkeeping.hashOfEmpty(type)
                                : hash.values.hash(resource.value()));
            }
        }
        for (ChannelImage channel : image.channels()) {
            // Removals are kept only if some system reads them, and a replay may add one to look.
            List<Object> messages = channel.key().removals() ? List.of() : channel.messages();
            for (int index = 0; index < messages.size(); index++) {
                hash.add(channel.key().type(), channel.oldest() + index, hash.values.hash(messages.get(index)));
            }
        }
        for (SystemImage system : image.systems()) {
            system.locals()
                    .forEach(local ->
                            hash.add(local.name(), Hashes.then(0, system.name()), hash.values.hash(local.frozen())));
        }
        return hash.sum;
    }

    private void add(String name, long owner, long value) {
        sum += Hashes.then(Hashes.then(Hashes.then(0, name), owner), value);
    }

    private void add(TableImage table) {
        long[] ids = table.ids();
        for (long id : ids) {
            sum += Hashes.mix(id);
        }
        for (TableImage.Component component : table.components()) {
            if (component.values() != null && !HostBookkeeping.isLeftOut(component.type())) {
                long[] hashes = ofRows(component.values(), ids.length);
                for (int row = 0; row < ids.length; row++) {
                    sum += Hashes.then(ids[row], hashes[row]);
                }
            }
        }
    }

    /** What {@link FrozenHash} gives for each row's value, without putting the values together. */
    private long[] ofRows(Cells cells, int rows) {
        long[] hashes = new long[rows];
        if (cells instanceof Cells.Primitives primitives) {
            Arrays.setAll(hashes, row -> FrozenHash.ofElement(primitives.array(), row));
        } else if (cells instanceof Cells.Records records) {
            Arrays.fill(
                    hashes,
                    FrozenHash.start(records.form().type(), records.fields().size()));
            for (Cells field : records.fields()) {
                long[] parts = ofRows(field, rows);
                Arrays.setAll(hashes, row -> Hashes.then(hashes[row], parts[row]));
            }
            boolean[] nulls = records.nulls();
            if (nulls != null) {
                Arrays.setAll(hashes, row -> nulls[row] ? FrozenHash.OF_NULL : hashes[row]);
            }
        } else {
            Arrays.setAll(hashes, row -> values.hash(cells.at(row)));
        }
        return hashes;
    }
}
