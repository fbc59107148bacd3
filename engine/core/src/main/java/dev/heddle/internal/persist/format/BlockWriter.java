package dev.heddle.internal.persist.format;

import dev.heddle.internal.frame.ClockReadings;
import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.persist.image.ChannelImage;
import dev.heddle.internal.persist.image.ChannelKey;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.persist.image.SystemImage;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.storage.FreeIds;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.time.TimeSettings;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Writes the contents of one block: an image, or a logged frame. */
final class BlockWriter {
    private final Encoder out;
    private final ValueWriter values;

    BlockWriter(Encoder out) {
        this.out = out;
        values = new ValueWriter(out);
    }

    void logBlock(LogBlock block) throws IOException {
        if (block instanceof LogBlock.State state) {
            out.tag(Tags.STATE);
            image(state.image());
            return;
        }
        out.tag(Tags.FRAME);
        out.list(((LogBlock.Frame) block).inputs(), input -> {
            out.string(input.kind());
            out.list(input.numbers(), out::longs);
            out.list(input.values(), values::value);
        });
    }

    void image(Image image) throws IOException {
        out.longs(image.seed(), image.tick(), image.skippedCommands());
        out.flag(image.started());
        clocks(image.clocks());
        ids(image.ids());
        out.list(image.tables(), this::table);
        out.list(image.resources(), this::resource);
        out.list(image.channels(), this::channel);
        out.list(image.systems(), this::system);
    }

    private void clocks(ClockReadings clocks) throws IOException {
        out.longs(clocks.frame(), clocks.steps(), clocks.realDelta(), clocks.realElapsed());
        out.longs(clocks.virtualDelta(), clocks.virtualElapsed(), clocks.fixedDelta(), clocks.fixedElapsed());
        out.longs(clocks.leftOver(), clocks.dropped());
        out.flag(clocks.hostPaused());
        TimeSettings settings = clocks.settings();
        out.longs(Double.doubleToRawLongBits(settings.speed()));
        out.flag(settings.paused());
        duration(settings.fixedStep());
        duration(settings.catchUpCap());
    }

    private void duration(Duration duration) throws IOException {
        out.longs(duration.toSeconds());
        out.count(duration.toNanosPart());
    }

    private void ids(FreeIds ids) throws IOException {
        out.count(ids.usedSlots());
        out.array(ids.free());
        out.list(ids.runs(), run -> {
            out.longs(run.firstId());
            out.count(run.length());
        });
    }

    private void table(TableImage table) throws IOException {
        out.array(table.ids());
        int[] places = table.places();
        out.count(table.components().size() + (places == null ? 0 : 1));
        for (TableImage.Component component : table.components()) {
            component(component);
        }
        if (places != null) {
            out.string(Tags.PLACES);
            out.elements(places);
        }
    }

    private void component(TableImage.Component component) throws IOException {
        out.string(component.type());
        Cells cells = component.values();
        out.flag(cells != null);
        if (cells != null) {
            cells(cells);
            ticks(component.added());
            ticks(component.changed());
        }
    }

    private void ticks(long @Nullable [] ticks) throws IOException {
        out.flag(ticks != null);
        if (ticks != null) {
            out.elements(ticks);
        }
    }

    private void cells(Cells cells) throws IOException {
        if (cells instanceof Cells.Primitives primitives) {
            out.tag(Tags.PRIMITIVES);
            out.tag(Primitive.ALL.indexOf(Primitive.of(primitives.array())));
            out.elements(primitives.array());
        } else if (cells instanceof Cells.Entities entities) {
            out.tag(Tags.ENTITIES);
            out.elements(entities.bits());
            out.elements(entities.nulls());
        } else if (cells instanceof Cells.Records records) {
            out.tag(Tags.RECORDS);
            values.form(records.form());
            if (records.nulls() != null) {
                out.elements(records.nulls());
            }
            for (Cells field : records.fields()) {
                cells(field);
            }
        } else {
            out.tag(Tags.VALUES);
            for (Object value : ((Cells.Values) cells).frozen()) {
                values.value(value);
            }
        }
    }

    private void resource(ResourceImage resource) throws IOException {
        out.string(resource.type());
        out.flag(resource.isTransient());
        values.value(resource.value());
        ResourceSlot.Ticks ticks = resource.ticks();
        out.longs(ticks.added(), ticks.changed(), ticks.removed());
    }

    private void channel(ChannelImage channel) throws IOException {
        key(channel.key());
        out.longs(channel.oldest(), channel.firstAfterLatestStep());
        out.list(channel.messages(), values::value);
    }

    private void key(ChannelKey key) throws IOException {
        out.string(key.type());
        out.flag(key.removals());
    }

    private void system(SystemImage system) throws IOException {
        out.string(system.name());
        out.longs(system.turns());
        out.flag(system.done());
        out.list(system.lastRuns(), run -> out.longs(run.first(), run.last()));
        out.list(system.readers(), reader -> {
            key(reader.channel());
            out.longs(reader.next(), reader.missed());
        });
        out.list(system.locals(), local -> {
            out.string(local.name());
            values.value(local.frozen());
        });
    }
}
