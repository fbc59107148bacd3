package dev.heddle.internal.system;

import dev.heddle.Entity;
import dev.heddle.internal.schema.hash.ValueHash;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.types.Keys;
import java.util.PrimitiveIterator;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Catches a system that changes what it only declared to read, by hashing all of that before and after its run. A
 * handle cannot catch it, since it hands out mutable objects and columns as they are.
 */
final class ReadAudit {
    private interface Visitor {
        void visit(Class<?> type, @Nullable Entity entity, long hash);
    }

    private final Setup setup;
    private final Storage storage;

    ReadAudit(Setup setup, Storage storage) {
        this.setup = setup;
        this.storage = storage;
    }

    Consumer<Object> ofObserver(Consumer<Object> body) {
        return event -> run(() -> {
            body.accept(event);
            return true;
        });
    }

    boolean run(BooleanSupplier body) {
        LongStream.Builder before = LongStream.builder();
        visitReadOnly((type, entity, hash) -> before.add(hash));
        try {
            return body.getAsBoolean();
        } finally {
            requireUnchanged(before.build());
        }
    }

    /** It throws an {@code Error}, so that no failure handler can hide the find. */
    private void requireUnchanged(LongStream before) {
        PrimitiveIterator.OfLong expected = before.iterator();
        visitReadOnly((type, entity, hash) -> {
            if (hash != expected.nextLong()) {
                String what =
                        entity == null ? "the resource " + Keys.nameOf(type) : Keys.nameOf(type) + " of " + entity;
                throw new AssertionError(setup + " changed " + what
                        + ", which it only declared to read. Declare it with "
                        + (entity == null ? "writeResource" : "write") + ", so that no other system overlaps it.");
            }
        });
    }

    private void visitReadOnly(Visitor visitor) {
        ValueHash hashes = new ValueHash(type -> false);
        for (ResourceSlot slot : setup.access.readOnlyResources()) {
            Object value = slot.value();
            visitor.visit(slot.key, null, value == null ? 0 : hashes.hash(value));
        }
        for (int index = 0; index < storage.tables.count(); index++) {
            Table table = storage.tables.get(index);
            for (ComponentType type : table.types) {
                if (setup.access.onlyReads(type, table)) {
                    for (int row = 0; row < table.size(); row++) {
                        if (table.has(type, row)) {
                            visitor.visit(
                                    type.key,
                                    Entity.fromBits(table.idAt(row)),
                                    hashes.hash(table.store(type.id).get(row)));
                        }
                    }
                }
            }
        }
    }
}
