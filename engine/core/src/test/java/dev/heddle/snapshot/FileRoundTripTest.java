package dev.heddle.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.support.Apps;
import dev.heddle.support.ChildJvm;
import dev.heddle.support.Components.Health;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Samples;
import dev.heddle.support.Samples.Box;
import dev.heddle.support.Samples.Pair;
import dev.heddle.support.SnapshotBytes;
import dev.heddle.support.Village;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileRoundTripTest {
    private record Flat(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

    static final class Resumer {
        public static void main(String[] arguments) throws IOException {
            try (App app = App.builder()
                    .threads(2)
                    .alwaysParallel()
                    .addPlugin(Village.plugin(9))
                    .build()) {
                Snapshot.readFrom(Path.of(arguments[0])).restoreInto(app);
                Village.run(app, 30);
                System.out.println(Snapshot.checksum(app.world()));
            }
        }
    }

    private static App boxes(Apps apps) {
        return apps.build(builder -> builder.snapshotRules(Samples::declare));
    }

    private static Object carried(Apps apps, Object value) throws IOException {
        App from = boxes(apps);
        App to = boxes(apps);
        Entity entity = from.world().spawn(new Box(value));
        assertThat(SnapshotBytes.carry(from, to)).isEmpty();
        return to.world().get(entity, Box.class).value();
    }

    @EachThreadCount
    void anAppGoesOnBitForBitFromTheBytesOfAnyFrame(Apps apps) throws IOException {
        App original =
                apps.adopt(App.builder().threads(1).addPlugin(Village.plugin(1)).build());
        List<byte[]> files = new ArrayList<>();
        for (int frame = 0; frame < 30; frame++) {
            files.add(SnapshotBytes.of(original));
            Village.run(original, 1);
        }
        for (byte[] file : files) {
            Snapshot snapshot = SnapshotBytes.read(file);
            assertThat(SnapshotBytes.of(snapshot)).isEqualTo(file);
            App other = apps.build(Village.plugin(2));
            assertThat(snapshot.restoreInto(other)).isEmpty();
            Village.run(other, 30 - (int) snapshot.frame());
            assertThat(Snapshot.checksumParts(other.world())).isEqualTo(Snapshot.checksumParts(original.world()));
        }
        assertThat(apps.warnings()).noneMatch(warning -> warning.contains("snapshot"));
    }

    @Test
    void anAppGoesOnBitForBitInAnotherJvm(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("village");
        try (Apps apps = new Apps(1)) {
            App app = apps.build(Village.plugin(4));
            Village.run(app, 25);
            Snapshot.take(app).writeTo(file);
            Village.run(app, 30);
            try (ChildJvm child = new ChildJvm(List.of(), Resumer.class, file)) {
                assertThat(child.finish()).contains(String.valueOf(Snapshot.checksum(app.world())));
            }
        }
    }

    @Test
    void everyKindOfValueComesBack() throws IOException {
        try (Apps apps = new Apps(1)) {
            for (Object value : Samples.values()) {
                Object back = carried(apps, value);
                assertThat(back).hasSameClassAs(value);
                assertThat(Checksums.ofValue(back)).as("%s", value).isEqualTo(Checksums.ofValue(value));
            }
            for (Object value : Samples.unmodifiable()) {
                assertThat(carried(apps, value)).isEqualTo(value);
            }
        }
    }

    @Test
    void whatWasSharedIsSharedAndWhatWasOnlyEqualIsNot() throws IOException {
        List<Integer> shared = new ArrayList<>(List.of(1));
        int[] numbers = {1};
        try (Apps apps = new Apps(1)) {
            Object[] back =
                    (Object[]) carried(apps, new Object[] {shared, shared, new ArrayList<>(shared), numbers, numbers});
            assertThat(back[0]).isSameAs(back[1]).isEqualTo(back[2]).isNotSameAs(back[2]);
            assertThat(back[3]).isSameAs(back[4]);
        }
    }

    @Test
    void theDeepestValueComesBackThoughItHasMorePathsThanCouldBeWalked() throws IOException {
        Object value = "leaf";
        for (int level = 1; level < Frozen.MAX_HEIGHT; level++) {
            value = new Pair<>(value, value);
        }
        try (Apps apps = new Apps(1)) {
            int levels = 1;
            for (Object back = carried(apps, value); back instanceof Pair<?, ?> pair; back = pair.left()) {
                assertThat(pair.left() == pair.right()).isTrue();
                levels++;
            }
            assertThat(levels).isEqualTo(Frozen.MAX_HEIGHT);
        }
    }

    @Test
    void floatsKeepTheirBits() throws IOException {
        float single = Float.intBitsToFloat(0xFFC0_1234);
        double wide = Double.longBitsToDouble(0x7FF8_0000_0000_4321L);
        try (Apps apps = new Apps(1)) {
            Object[] back = (Object[]) carried(apps, new Object[] {single, wide, new float[] {single}});
            assertThat(Float.floatToRawIntBits((Float) back[0])).isEqualTo(0xFFC0_1234);
            assertThat(Double.doubleToRawLongBits((Double) back[1])).isEqualTo(0x7FF8_0000_0000_4321L);
            assertThat(Float.floatToRawIntBits(((float[]) back[2])[0])).isEqualTo(0xFFC0_1234);
        }
    }

    @Test
    void columnsAndStringsOfManyChunksComeBack() throws IOException {
        try (Apps apps = new Apps(1)) {
            Plugin plugin = builder -> builder.snapshotRules(rules -> rules.declare(Flat.class, Health.class));
            App from = apps.build(plugin);
            App to = apps.build(plugin);
            from.world()
                    .spawnBatch(
                            70_001,
                            Health::new,
                            i -> new Flat(i % 3 == 0, (byte) i, (short) i, (char) i, i, -i, i / 3f, i / 7d));
            SnapshotBytes.carry(from, to);
            assertThat(Snapshot.checksum(to.world())).isEqualTo(Snapshot.checksum(from.world()));
            String text = "a\udc00é".repeat(50_000);
            assertThat(carried(apps, text)).isEqualTo(text);
        }
    }

    @Test
    void streamsStayOpenAndAreReadNoFurtherThanTheSnapshot(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("two");
        try (Apps apps = new Apps(1);
                OutputStream out = Files.newOutputStream(file)) {
            App app = boxes(apps);
            Snapshot.take(app).writeTo(out);
            app.update();
            Snapshot.take(app).writeTo(out);
            out.write(42);
        }
        try (InputStream in = Files.newInputStream(file)) {
            assertThat(Snapshot.readFrom(in).frame()).isZero();
            assertThat(Snapshot.readFrom(in).frame()).isOne();
            assertThat(in.readAllBytes()).containsExactly(42);
        }
    }

    @Test
    void writingWarnsOnceOfAllUndeclaredTypes() throws IOException {
        try (Apps apps = new Apps(1)) {
            App app = apps.build(builder -> {});
            app.world().spawn(new Health(1), new Box(1));
            SnapshotBytes.of(app);
            assertThat(apps.warnings())
                    .singleElement()
                    .asString()
                    .contains(Health.class.getName(), Box.class.getName(), "snapshotRules", "declare");
        }
    }
}
