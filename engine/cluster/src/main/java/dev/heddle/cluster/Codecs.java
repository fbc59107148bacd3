package dev.heddle.cluster;

import dev.heddle.SnapshotRules;
import dev.heddle.app.App;
import dev.heddle.snapshot.DamagedFileException;
import dev.heddle.snapshot.ValueCodec;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Encodes users' values where no world's app is at hand, with a codec for each class. Any thread may use it. */
final class Codecs {
    static final int MOST_BYTES = 1 << 20;

    private final Consumer<SnapshotRules> usersRules;
    private final Map<Class<?>, ValueCodec> byType = new ConcurrentHashMap<>();

    Codecs(Consumer<SnapshotRules> usersRules) {
        this.usersRules = usersRules;
    }

    static ValueCodec declaring(Consumer<SnapshotRules> rules, int maxBytes) {
        try (App app =
                App.builder().threads(1).inboxCapacity(1).snapshotRules(rules).build()) {
            return ValueCodec.of(app, maxBytes);
        }
    }

    private ValueCodec of(Class<?> type) {
        return byType.computeIfAbsent(
                type, unused -> declaring(usersRules.andThen(rules -> rules.declare(type)), MOST_BYTES));
    }

    byte[] encode(Object value) {
        return of(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass())
                .encode(value);
    }

    <T> T decode(byte[] bytes, Class<T> type) {
        return decode(of(type), bytes, type);
    }

    static <T> T decode(ValueCodec codec, byte[] bytes, Class<T> type) {
        try {
            return codec.decode(bytes, type);
        } catch (DamagedFileException damaged) {
            throw new IllegalArgumentException(damaged.getMessage(), damaged);
        }
    }
}
