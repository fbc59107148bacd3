package dev.heddle.testkit;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.snapshot.Snapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The world as a stage left it. */
record StageState(Stage stage, List<Snapshot.Part> parts) {
    private record Key(@Nullable Entity entity, Class<?> type) {
        Key(Snapshot.Part part) {
            this(part.entity(), part.type());
        }

        @Override
        public String toString() {
            if (entity == null) {
                return "the resource " + type.getSimpleName();
            }
            return type == Entity.class ? entity.toString() : type.getSimpleName() + " of " + entity;
        }
    }

    /** The first difference from another run's unequal state, in words. */
    String differenceFrom(StageState expected) {
        if (!stage.equals(expected.stage)) {
            return "the stage " + stage + " ran instead";
        }
        Map<Key, Long> unmatched = new LinkedHashMap<>();
        parts.forEach(part -> unmatched.put(new Key(part), part.checksum()));
        for (Snapshot.Part part : expected.parts) {
            Long actual = unmatched.remove(new Key(part));
            if (actual == null || actual != part.checksum()) {
                return new Key(part) + (actual == null ? " is missing" : " has another value");
            }
        }
        return unmatched.keySet().stream()
                .findFirst()
                .map(extra -> extra + " is there too")
                .or(() -> IntStream.range(0, parts.size())
                        .filter(index -> !parts.get(index).equals(expected.parts.get(index)))
                        .mapToObj(index -> new Key(parts.get(index)) + " comes earlier in the order of iteration")
                        .findFirst())
                .orElseThrow();
    }
}
