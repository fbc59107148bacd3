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
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.storage.FreeIds;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.time.TimeSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link BlockWriter} wrote. Arguments are evaluated from the left, so their order is that of the file.
 */
final class BlockReader {
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private final Decoder in;
    private final ValueReader values;

    BlockReader(Decoder in) {
        this.in = in;
        values = new ValueReader(in);
    }

    LogBlock logBlock() throws IOException {
        return switch (in.tag()) {
            case Tags.STATE -> new LogBlock.State(image());
            case Tags.FRAME -> new LogBlock.Frame(in.list(this::input));
            default -> throw Damaged.because("a block is of no known kind");
        };
    }

    private LogBlock.Input input() throws IOException {
        return new LogBlock.Input(in.string(), in.list(in::number), values.values(in.count()));
    }

    /** An image that keeps all its invariants. */
    Image image() throws IOException {
        Image image = new Image(
                in.number(),
                in.number(),
                in.number(),
                in.flag(),
                clocks(),
                ids(),
                in.list(this::table),
                in.list(this::resource),
                in.list(this::channel),
                in.list(this::system));
        ImageCheck.check(image);
        return image;
    }

    private ClockReadings clocks() throws IOException {
        return new ClockReadings(
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.flag(),
                settings());
    }

    private TimeSettings settings() throws IOException {
        double speed = Double.longBitsToDouble(in.number());
        boolean paused = in.flag();
        try {
            return new TimeSettings(speed, paused, duration(), duration());
        } catch (IllegalArgumentException refused) {
            throw Damaged.because("its time settings are impossible");
        }
    }

    private Duration duration() throws IOException {
        long seconds = in.number();
        int nanos = in.count();
        Damaged.require(nanos < NANOS_PER_SECOND, "its time settings are impossible");
        return Duration.ofSeconds(seconds, nanos);
    }

    private FreeIds ids() throws IOException {
        return new FreeIds(in.count(), in.longs(in.count()), in.list(() -> new FreeIds.Run(in.number(), in.count())));
    }

    private TableImage table() throws IOException {
        long[] ids = in.longs(in.count());
        List<TableImage.Component> components = new ArrayList<>();
        int[] places = null;
        for (int left = in.count(); left > 0; left--) {
            String type = in.string();
            if (type.equals(Tags.PLACES)) {
                Damaged.require(left == 1, "a table goes on after the places of its rows");
                places = (int[]) in.elements(Primitive.INT, ids.length);
            } else {
                components.add(component(type, ids.length));
            }
        }
        return new TableImage(ids, List.copyOf(components), places);
    }

    private TableImage.Component component(String type, int rows) throws IOException {
        if (!in.flag()) {
            return new TableImage.Component(type, null, null, null);
        }
        Cells cells = cells(rows, 0);
        Damaged.require(
                cells instanceof Cells.Values || cells instanceof Cells.Records,
                "the component %s is a bare column",
                type);
        return new TableImage.Component(type, cells, ticks(rows), ticks(rows));
    }

    private long @Nullable [] ticks(int rows) throws IOException {
        return in.flag() ? in.longs(rows) : null;
    }

    private Cells cells(int rows, int depth) throws IOException {
        return switch (in.tag()) {
            case Tags.PRIMITIVES -> new Cells.Primitives(in.elements(in.oneOf(Primitive.ALL), rows));
            case Tags.ENTITIES -> new Cells.Entities(in.longs(rows), in.flags(rows));
            case Tags.VALUES -> new Cells.Values(values.values(rows).toArray());
            case Tags.RECORDS -> records(rows, depth);
            default -> throw Damaged.because("a column is of no known kind");
        };
    }

    private Cells records(int rows, int depth) throws IOException {
        Damaged.require(depth < Frozen.MAX_HEIGHT, "columns are nested too deep");
        Form form = values.form();
        Damaged.require(form.kind() == Form.Kind.RECORD, "%s has columns, but is no record", form.type());
        boolean[] nulls = depth == 0 ? null : in.flags(rows);
        return new Cells.Records(form, in.list(form.fields().size(), () -> cells(rows, depth + 1)), nulls);
    }

    private ResourceImage resource() throws IOException {
        return new ResourceImage(
                in.string(), in.flag(), values.value(), new ResourceSlot.Ticks(in.number(), in.number(), in.number()));
    }

    private ChannelImage channel() throws IOException {
        return new ChannelImage(key(), in.number(), in.number(), in.list(this::message));
    }

    private Object message() throws IOException {
        Object message = values.value();
        if (message == null) {
            throw Damaged.because("a message is null");
        }
        return message;
    }

    private ChannelKey key() throws IOException {
        return new ChannelKey(in.string(), in.flag());
    }

    private SystemImage system() throws IOException {
        return new SystemImage(
                in.string(),
                in.number(),
                in.flag(),
                in.list(() -> new SystemImage.Ticks(in.number(), in.number())),
                in.list(() -> new SystemImage.Reader(key(), in.number(), in.number())),
                in.list(() -> new SystemImage.Value(in.string(), values.value())));
    }
}
