package dev.heddle.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kotlin.Pair;
import kotlin.Triple;
import kotlin.collections.ArrayDeque;
import kotlin.collections.CollectionsKt;
import kotlin.collections.MapsKt;
import kotlin.collections.SetsKt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Calls the functions that Kotlin's compiler turns {@code emptyList()}, {@code buildList} and the others into. */
class KotlinValuesTest {
    private record Held(Object value) {}

    private record Tuples(
            Pair<String, List<Integer>> pair, Triple<Integer, String, Object> triple, ArrayDeque<Integer> deque) {}

    private final Apps apps = new Apps(1);

    @AfterEach
    void close() {
        apps.close();
    }

    private <T> T restored(T resource, Class<T> type) throws IOException {
        App from = apps.build(builder -> builder.addResource(resource));
        App to = apps.build(builder -> builder.snapshotRules(rules -> rules.declare(type)));
        SnapshotBytes.carry(from, to);
        assertThat(apps.warnings()).isEmpty();
        assertThat(Snapshot.checksum(to.world())).isEqualTo(Snapshot.checksum(from.world()));
        return to.world().resource(type);
    }

    @Test
    void readOnlyCollectionsComeBackEqualInOrderAndReadOnly() throws IOException {
        List<String> list = CollectionsKt.createListBuilder();
        Set<String> set = SetsKt.createSetBuilder();
        Map<String, Integer> map = MapsKt.createMapBuilder();
        for (String each : Arrays.asList("c", null, "a", "b")) {
            list.add(each);
            set.add(each);
            map.put(each, list.size());
        }
        for (Object value : List.of(
                CollectionsKt.emptyList(),
                SetsKt.emptySet(),
                MapsKt.emptyMap(),
                CollectionsKt.build(list),
                SetsKt.build(set),
                MapsKt.build(map))) {
            Object back = restored(new Held(value), Held.class).value();

            assertThat(back).isEqualTo(value).hasToString(value.toString());
            assertThatThrownBy(() -> (back instanceof Map<?, ?> each ? each.keySet() : (Collection<?>) back).clear())
                    .isInstanceOf(UnsupportedOperationException.class);
        }
    }

    @Test
    void pairsTriplesAndDequesComeBackEqual() throws IOException {
        Tuples tuples = new Tuples(
                new Pair<>("a", CollectionsKt.emptyList()),
                new Triple<>(1, null, new Pair<>(2, 3)),
                new ArrayDeque<>(List.of(2, 1)));

        assertThat(restored(tuples, Tuples.class)).isEqualTo(tuples);
        assertThat(Checksums.ofField(new Pair<>(1, 2))).isNotEqualTo(Checksums.ofField(new Pair<>(2, 1)));
    }

    @Test
    void aPairWithAnEnumIsReportedAsAKeyThatHashesByIdentity() {
        Set<Object> keys = new HashSet<>(List.of(new Pair<>(DayOfWeek.MONDAY, 1), new Pair<>(DayOfWeek.FRIDAY, 1)));
        Snapshot.take(apps.build(builder -> builder.addResource(new Held(keys))));

        assertThat(apps.warnings()).singleElement().asString().contains("Held.value", "DayOfWeek");
    }
}
