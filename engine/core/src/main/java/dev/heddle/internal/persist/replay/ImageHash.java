package dev.heddle.internal.persist.replay;

import dev.heddle.internal.persist.image.ChannelImage;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.persist.image.SystemImage;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.schema.frozen.FrozenHash;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.time.TimeSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The checksum in an input log: of the ids, components, resources, messages, local state and clocks that a snapshot
 * would hold, whatever the order of tables and rows. Logs hold it, so it must never change.
 *
 * <p>An instance hashes one image after another, for one thread at a time. It keeps the tables of the latest, and so is
 * quick for the components that have stayed the same.
 */
public final class ImageHash {
    private List<TableHash> latest = List.of();
    private long sum;

    public static long of(Image image) {
        return new ImageHash().next(image);
    }

    public long next(Image image) {
        FrozenHash values = new FrozenHash();
        sum = ofTables(image.tables(), new CellsHash(values));
        add("clocks", image.clocks().steps(), image.clocks().virtualElapsed());
        add("ids", image.ids().usedSlots(), Arrays.stream(image.ids().free()).reduce(0, Hashes::then));
        for (ResourceImage resource : image.resources()) {
            // The host may set the speed at any moment between two frames, and the clocks show what follows from it.
            String type = resource.type();
            if (resource.value() != null
                    && !type.equals(TimeSettings.class.getName())
                    && !HostBookkeeping.isLeftOut(type)) {
                add(
                        type,
                        0,
                        HostBookkeeping.countsAsEmpty(type)
                                ? HostBookkeeping.hashOfEmpty(type)
                                : values.hash(resource.value()));
            }
        }
        for (ChannelImage channel : image.channels()) {
            // Removals are kept only if some system reads them, and a replay may add one to look.
            List<Object> messages = channel.key().removals() ? List.of() : channel.messages();
            for (int index = 0; index < messages.size(); index++) {
                add(channel.key().type(), channel.oldest() + index, values.hash(messages.get(index)));
            }
        }
        for (SystemImage system : image.systems()) {
            system.locals()
                    .forEach(local -> add(local.name(), Hashes.then(0, system.name()), values.hash(local.frozen())));
        }
        return sum;
    }

    private void add(String name, long owner, long value) {
        sum += Hashes.then(Hashes.then(Hashes.then(0, name), owner), value);
    }

    private long ofTables(List<TableImage> tables, CellsHash cells) {
        List<TableHash> hashes = new ArrayList<>();
        long total = 0;
        for (int index = 0; index < tables.size(); index++) {
            hashes.add(new TableHash(tables.get(index), index < latest.size() ? latest.get(index) : null, cells));
            total += hashes.get(index).sum();
        }
        latest = hashes;
        return total;
    }
}
