package dev.heddle.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.internal.storage.StorageAudit;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** Records of random shapes are stored as a map would store them. See {@link Tries} for longer runs. */
class RecordModelTest {
    private static final int CHANGES = 30;

    record Trial(RecordShape shape, long seedOfValues) {}

    @Provide
    Arbitrary<Trial> trials() {
        return Arbitraries.randomValue(
                random -> new Trial(RecordShape.random(new Random(random.nextLong())), random.nextLong()));
    }

    @Property
    @AddLifecycleHook(Tries.class)
    void whatIsReadEqualsWhatWasWrittenAndJustTheRightShapesAreSplit(@ForAll("trials") Trial trial) {
        RecordShape shape = trial.shape();
        RecordLoader loader = new RecordLoader(shape);
        Class<Object> type = loader.classOf(shape);
        Random random = new Random(trial.seedOfValues());
        try (App app = App.builder().threads(1).build()) {
            World world = app.world();
            assertColumns(shape, world.query().read(type));
            Map<Entity, Object> written = new LinkedHashMap<>();
            for (int change = 0; change < CHANGES; change++) {
                changeBoth(world, written, type, () -> loader.randomValue(shape, random), random);
                assertSameValues(world, written, type);
            }
            StorageAudit.check(world);
        }
    }

    private static void assertColumns(RecordShape shape, Read<Object> handle) {
        if (shape.shouldBeSplit()) {
            shape.columns()
                    .forEach((path, leaf) ->
                            assertThat(handle.column(path, leaf.columnType())).isNotNull());
        } else {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> handle.column("f0", int[].class))
                    .withMessageContaining(shape.fields().isEmpty() ? "no fields" : "stored by reference");
        }
    }

    /**
     * Gaining or losing the tag moves a row to another table. That, like a despawn, swaps the last row into its place.
     */
    private static void changeBoth(
            World world, Map<Entity, Object> written, Class<Object> type, Supplier<Object> values, Random random) {
        Object value = values.get();
        if (written.size() < 3 || random.nextInt(4) == 0) {
            written.put(world.spawn(value), value);
            return;
        }
        Entity entity = List.copyOf(written.keySet()).get(random.nextInt(written.size()));
        switch (random.nextInt(6)) {
            case 0 -> {
                Query query = world.query();
                Write<Object> handle = query.write(type);
                handle.set(query.get(entity), value);
                written.put(entity, value);
            }
            case 1 -> {
                world.insert(entity, value, new Kind.Tag());
                written.put(entity, value);
            }
            case 2 -> {
                world.despawn(entity);
                written.remove(entity);
            }
            default -> {
                if (!world.remove(entity, Kind.Tag.class)) {
                    world.insert(entity, new Kind.Tag());
                }
            }
        }
    }

    private static void assertSameValues(World world, Map<Entity, Object> written, Class<Object> type) {
        Query query = world.query();
        Read<Object> handle = query.read(type);
        assertThat(query.count()).isEqualTo(written.size());
        query.forEach(row -> {
            Object expected = contentsOf(written.get(row.entity()));
            assertThat(contentsOf(handle.get(row))).as("through a handle").isEqualTo(expected);
            assertThat(contentsOf(world.get(row.entity(), type)))
                    .as("through the world")
                    .isEqualTo(expected);
        });
    }

    /**
     * A record as nested lists of its fields, which compare as records do: arrays by identity, and floats by their
     * bits.
     */
    private static Object contentsOf(Object value) {
        if (!(value instanceof Record)) {
            return value;
        }
        List<Object> contents = new ArrayList<>();
        for (Field field : value.getClass().getDeclaredFields()) {
            field.setAccessible(true);
            try {
                contents.add(contentsOf(field.get(value)));
            } catch (IllegalAccessException impossible) {
                throw new LinkageError("The field was made accessible", impossible);
            }
        }
        return contents;
    }
}
