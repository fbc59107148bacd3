package dev.heddle.model;

import dev.heddle.Batch;
import dev.heddle.Entity;
import dev.heddle.MessageWriter;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.hierarchy.Children;
import java.util.Map;

/** A script's view of one entity in a loop or lookup on the engine. */
interface EngineCursor extends Handles.Cursor {
    void write(MessageWriter<Object> writer, Object message);

    record OnRow(Row row, Map<Kind, Read<Object>> handles) implements EngineCursor {
        @Override
        public Entity entity() {
            return row.entity();
        }

        @Override
        public Object get(Kind kind) {
            Object value = handles.get(kind).has(row) ? handles.get(kind).get(row) : null;
            // That is a live view with no equals, so a copy stands for it.
            return value instanceof Children children ? children.toList() : value;
        }

        @Override
        public void set(Kind kind, Object value) {
            ((Write<Object>) handles.get(kind)).set(row, value);
        }

        @Override
        public boolean setIfDifferent(Kind kind, Object value) {
            return ((Write<Object>) handles.get(kind)).setIfDifferent(row, value);
        }

        @Override
        public void record(Command command) {
            EngineCommands.record(row.commands(), command);
        }

        @Override
        public void write(MessageWriter<Object> writer, Object message) {
            writer.write(row, message);
        }
    }

    /** It reaches only {@link Kind#FLAT}, whose array is null if the batch lacks that. */
    final class InBatch implements EngineCursor {
        private final Batch batch;
        private final int index;
        private final int[] values;

        InBatch(Batch batch, int index, int[] values) {
            this.batch = batch;
            this.index = index;
            this.values = values;
        }

        @Override
        public Entity entity() {
            return batch.entity(index);
        }

        @Override
        public Object get(Kind kind) {
            return values == null ? null : new Kind.Flat(values[index]);
        }

        @Override
        public void set(Kind kind, Object value) {
            values[index] = ((Kind.Flat) value).value();
        }

        @Override
        public boolean setIfDifferent(Kind kind, Object value) {
            boolean differs = !value.equals(get(kind));
            set(kind, value);
            return differs;
        }

        @Override
        public void record(Command command) {
            EngineCommands.record(batch.commands(), command);
        }

        @Override
        public void write(MessageWriter<Object> writer, Object message) {
            writer.write(batch, message);
        }
    }
}
