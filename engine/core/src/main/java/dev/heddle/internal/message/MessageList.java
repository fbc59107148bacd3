package dev.heddle.internal.message;

import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.Shape;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.Padded;

/** A growing list of messages: in columns if they are records that can be split, and otherwise by reference. */
public final class MessageList extends Padded {
    public final Store store;
    public int size;
    public int capacity;

    MessageList(Class<?> type) {
        store = splits(type) ? Layout.of(type).newStore() : Layout.newStoreOfObjects();
    }

    /**
     * Unlike a component's, a message's constructor may count or log, and must then run only when the user calls it.
     */
    public static boolean splits(Class<?> type) {
        Shape.Group shape = type.isRecord() ? Layout.of(type).shape() : null;
        return shape != null && shape.isPure();
    }

    public void makeRoomFor(int more) {
        if (size + more > capacity) {
            resize(Capacity.ofTable(Math.max(size + more, size + size / 2)));
        }
    }

    private void resize(int newCapacity) {
        store.resize(size, newCapacity);
        capacity = newCapacity;
    }

    void add(Object message) {
        makeRoomFor(1);
        store.set(size, message);
        size++;
    }

    void addAll(MessageList other, int from, int to) {
        makeRoomFor(to - from);
        other.store.copyRows(from, to - from, store, size);
        size += to - from;
    }

    void dropFirst(int count) {
        store.copyRows(count, size - count, store, 0);
        store.clearRows(size - count, size);
        size -= count;
    }

    void trim() {
        resize(size);
    }
}
