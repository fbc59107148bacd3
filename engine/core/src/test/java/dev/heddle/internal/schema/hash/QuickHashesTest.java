package dev.heddle.internal.schema.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.replay.ImageHash;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.time.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The quick ways to a checksum must give just what the general walk gives, which files and tests have pinned. */
class QuickHashesTest {
    enum Side {
        PLAIN,
        WITH_BODY {}
    }

    record Inner(float x, Entity target, Side side) {}

    record Wide(
            boolean flag,
            byte tiny,
            short small,
            char letter,
            int count,
            long big,
            double real,
            Inner inner,
            Object any) {}

    static final class Node {
        int number;
        Object next;
    }

    private static Object anyValue(Random random, int depth) {
        IntFunction<List<Object>> several = most -> IntStream.range(0, random.nextInt(most))
                .mapToObj(index -> anyValue(random, depth - 1))
                .collect(Collectors.toCollection(ArrayList::new));
        return switch (random.nextInt(depth <= 0 ? 6 : 13)) {
            case 0 -> null;
            case 1 -> "text".repeat(random.nextInt(20));
            case 2 -> random.nextDouble();
            case 3 -> Side.values()[random.nextInt(2)];
            case 4 -> Duration.ofNanos(random.nextInt());
            case 5 -> random.ints(random.nextInt(60)).toArray();
            case 6 -> several.apply(5);
            case 7 -> new HashSet<>(List.of(random.nextInt(), "key"));
            case 8 -> Collections.singletonMap(random.nextInt(), anyValue(random, depth - 1));
            case 9 -> several.apply(3).toArray();
            case 10 -> wide(random, depth - 1);
            default -> chain(random, depth - 1);
        };
    }

    /** Some are deeper than the quick way goes, and some are cycles. */
    private static Node chain(Random random, int depth) {
        Node first = new Node();
        Node last = first;
        for (int left = random.nextInt(20); left > 0; left--) {
            Node next = new Node();
            next.number = random.nextInt();
            last.next = next;
            last = next;
        }
        last.next = random.nextInt(3) == 0 ? first : anyValue(random, depth);
        return first;
    }

    private static Wide wide(Random random, int depth) {
        int number = random.nextInt();
        Entity target = number % 3 == 0 ? null : Entity.fromBits(number % 2 == 0 ? 0 : number);
        Inner inner = new Inner(number % 7 == 0 ? Float.NaN : number, target, Side.values()[number & 1]);
        return new Wide(
                number > 0,
                (byte) number,
                (short) number,
                (char) number,
                number,
                random.nextLong(),
                random.nextDouble(),
                number % 5 == 0 ? null : inner,
                anyValue(random, depth));
    }

    private static long byTheGeneralWalk(Object value) {
        return new ValueHash(type -> false).ofGraph(value);
    }

    @Test
    void columnsAndTreesHashAsTheGeneralWalkDoes() {
        Random random = new Random(1);
        List<Wide> values = IntStream.range(0, 2 * RowHashes.BLOCK + 5)
                .mapToObj(index -> wide(random, 3))
                .toList();
        try (App app = App.builder().threads(1).build()) {
            values.forEach(app.world()::spawn);

            assertThat(app.world().whyNotInColumns(Wide.class)).isEmpty();
            assertThat(Snapshot.checksumParts(app.world()).stream()
                            .filter(part -> part.type() == Wide.class)
                            .map(Snapshot.Part::checksum))
                    .containsExactlyElementsOf(values.stream()
                            .map(QuickHashesTest::byTheGeneralWalk)
                            .toList());
        }
        ValueHash shared = new ValueHash(type -> false);
        assertThat(values).allMatch(value -> shared.hash(value) == byTheGeneralWalk(value));
    }

    @Test
    void anImageHashesAlikeWithAndWithoutTheOneBefore() {
        Random random = new Random(2);
        ImageHash following = new ImageHash();
        try (App app = App.builder().threads(1).build()) {
            World world = app.world();
            List<Entity> entities = world.spawnBatch(
                    20, index -> new Inner(index, null, Side.PLAIN), index -> Timer.once(Duration.ofSeconds(1)));
            for (int step = 0; step < 200; step++) {
                Entity entity = entities.get(random.nextInt(entities.size()));
                switch (random.nextInt(5)) {
                    case 0 -> world.insert(entity, new Inner(random.nextInt(2), null, Side.PLAIN));
                    case 1 -> world.insert(entity, new Inner(0, Entity.fromBits(0), Side.WITH_BODY));
                    case 2 -> world.remove(entity, Inner.class);
                    case 3 -> world.get(entity, Timer.class).tick(Duration.ofMillis(1));
                    default -> {}
                }
                Image image = new AppImages(Engine.of(world)).take().image();

                assertThat(following.next(image)).isEqualTo(ImageHash.of(image));
            }
        }
    }
}
