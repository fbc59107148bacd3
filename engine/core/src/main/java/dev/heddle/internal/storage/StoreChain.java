package dev.heddle.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Store;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Some stores in a row, and what a structural change does to all of them.
 *
 * <p>Shared code makes a virtual call for each store, and those cost more than the change. So a chain that is used
 * often is linked anew from copies of {@link StoreLinkTemplate}, which the compiler turns into one straight piece of
 * code.
 */
final class StoreChain {
    /** Acts on one or more of the stores. */
    abstract static class Link {
        /** Writes one component for each store. */
        abstract void write(Object[] components, int from, int row);

        /** Copies a row to the target table, and the last row into its place. */
        abstract void takeOut(int row, int last, int targetRow);

        /**
         * Like {@link #write} for some rows, store by store. Each row's components start at an offset past its place in
         * {@code from}.
         */
        abstract void writeAll(Object[] components, int[] from, int offset, int[] rows, int count);

        /** Like {@link #takeOut} for each of some rows in turn, as the table shrinks and the target grows. */
        abstract void takeOutAll(int[] rows, int count, int last, int firstTargetRow);

        /** Copies some rows to the target table, store by store. */
        abstract void copyAll(int[] rows, int[] targetRows, int count);
    }

    /** Makes links of its own class, since reflection is slow to start. */
    interface Prototype {
        Link another(Store store, @Nullable Store target, @Nullable Link next);
    }

    /** Enough that defining and compiling classes pays. */
    private static final int USES_IN_SHARED_CODE = 2_000;

    /** The compiler inlines only so deep, and a stack holds only so much. */
    private static final int MOST_COPIED_LINKS = 32;

    private static final TemplateSpecializer TEMPLATE =
            new TemplateSpecializer(MethodHandles.lookup(), StoreLinkTemplate.class);

    /** Chains whose types hash alike share copies, which bounds their number and costs only speed. */
    private static final AtomicReferenceArray<@Nullable Prototype> COPIES = new AtomicReferenceArray<>(1 << 12);

    Link first;

    /**
     * Chains a table's stores of some types. Rows that are taken out go to the target, as far as it has their types.
     */
    StoreChain(List<ComponentType> types, Table table, Table target) {
        first = new Shared(types, table, target);
    }

    /** Stands for the whole chain until that has earned code of its own. */
    private final class Shared extends Link {
        private final List<ComponentType> types;
        private final Link[] links;
        private final Table table;
        private final Table target;
        private int usesLeft = USES_IN_SHARED_CODE;

        Shared(List<ComponentType> types, Table table, Table target) {
            this.types = types;
            this.table = table;
            this.target = target;
            links = types.stream()
                    .map(type -> new StoreLinkTemplate(table.store(type.id), target.find(type.id), null))
                    .toArray(Link[]::new);
        }

        @Override
        void write(Object[] components, int from, int row) {
            countUses(1);
            for (int index = 0; index < links.length; index++) {
                links[index].write(components, from + index, row);
            }
        }

        @Override
        void takeOut(int row, int last, int targetRow) {
            countUses(1);
            for (Link link : links) {
                link.takeOut(row, last, targetRow);
            }
        }

        @Override
        void writeAll(Object[] components, int[] from, int offset, int[] rows, int count) {
            countUses(count);
            for (int index = 0; index < links.length; index++) {
                links[index].writeAll(components, from, offset + index, rows, count);
            }
        }

        @Override
        void copyAll(int[] rows, int[] targetRows, int count) {
            countUses(count);
            for (Link link : links) {
                link.copyAll(rows, targetRows, count);
            }
        }

        @Override
        void takeOutAll(int[] rows, int count, int last, int firstTargetRow) {
            countUses(count);
            for (Link link : links) {
                link.takeOutAll(rows, count, last, firstTargetRow);
            }
        }

        /** Threads may race here. That delays the new links or makes them twice, and their fields are final. */
        private void countUses(int uses) {
            if (usesLeft <= 0) {
                return;
            }
            usesLeft -= uses;
            if (usesLeft <= 0 && !types.isEmpty() && types.size() <= MOST_COPIED_LINKS) {
                try {
                    first = copiedFrom(0);
                } catch (VirtualMachineError noRoomForClasses) {
                    // A change is under way and must not stop halfway. The shared code does the same work.
                }
            }
        }

        private Link copiedFrom(int index) {
            List<ComponentType> rest = types.subList(index, types.size());
            int id = types.get(index).id;
            return copyFor(rest)
                    .another(table.store(id), target.find(id), rest.size() > 1 ? copiedFrom(index + 1) : null);
        }
    }

    private static Prototype copyFor(List<ComponentType> types) {
        int hash = types.stream().map(type -> type.key.getName()).toList().hashCode();
        int slot = (hash ^ hash >>> 16) & (COPIES.length() - 1);
        if (COPIES.get(slot) == null) {
            Object copy = TemplateSpecializer.instantiate(TEMPLATE.constructorOfNew(null), null, null, null);
            COPIES.compareAndSet(slot, null, (Prototype) copy);
        }
        return requireNonNull(COPIES.get(slot));
    }
}
