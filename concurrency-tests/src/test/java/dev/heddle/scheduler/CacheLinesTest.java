package dev.heddle.scheduler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.message.MessageList;
import dev.heddle.internal.run.ParallelRun;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jol.info.ClassLayout;
import org.openjdk.jol.info.FieldLayout;

/** Asks JOL how the running JVM lays out what threads write all the time. */
class CacheLinesTest {
    private static final int LINE = 64;

    @Test
    void aCountersLineLiesWithinItWhereverItIsAllocated() {
        ClassLayout layout = ClassLayout.parseClass(Counter.class);
        long offset = layout.fields().stream()
                .filter(field -> field.name().equals("value"))
                .findFirst()
                .orElseThrow()
                .offset();
        assertTrue(offset >= LINE - Long.BYTES && layout.instanceSize() - offset >= LINE, layout::toPrintable);
    }

    @Test
    void theSchedulerCountsInNothingElse() {
        List<Class<?>> unpadded =
                List.of(AtomicInteger.class, AtomicLong.class, AtomicIntegerArray.class, AtomicLongArray.class);
        List<Field> found = Stream.of(
                        WorkerGroup.class,
                        GraphRunner.class,
                        ParallelLoop.class,
                        ChunkRanges.class,
                        ReadySet.class,
                        Helper.class)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> unpadded.contains(field.getType()))
                .toList();
        assertEquals(List.of(), found);
    }

    @Test
    void whatEachLaneWritesForEveryRowIsALineAwayFromTheObjectBefore() {
        for (Class<?> type : List.of(CommandBuffer.class, MessageList.class, ParallelRun.Lane.class)) {
            ClassLayout layout = ClassLayout.parseClass(type);
            long first = layout.fields().stream()
                    .filter(field -> !field.name().startsWith("gap"))
                    .mapToLong(FieldLayout::offset)
                    .min()
                    .orElseThrow();
            assertTrue(first >= LINE, layout::toPrintable);
        }
    }
}
