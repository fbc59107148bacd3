package dev.heddle.internal.command;

import dev.heddle.internal.profiler.meter.Turns;

/**
 * The commands that wait to be applied. It belongs to the driver.
 *
 * <p>Applying a command can run an observer, whose own commands must be applied before the next one, and so on to any
 * depth. Recursion would overflow Java's stack, so the waiting commands are kept on a stack of their own, in stretches
 * that are called {@link Segment}s.
 *
 * <p>Whoever is about to run code that may record takes a {@link #mark}, which is the stack's height. Afterwards all
 * that lies above the mark is that code's. It arrives in any order, and is first <em>sorted</em> into the total order,
 * then <em>scheduled</em>, which turns it over so that the first segment is on top, and then <em>replayed</em> or
 * dropped.
 *
 * <p>For example, systems A and B record, and the stack is scheduled as [B, A]. A's first command sets off an observer
 * O, which records too, so the stack becomes [B, rest of A, O]. Replay always takes the top, and so applies O's
 * commands, then the rest of A's, and then B's.
 */
public final class Backlog {
    private final CommandExchange exchange;
    private final Cascade cascade;
    private final SegmentStack stack = new SegmentStack();
    private final BulkReplay bulk;

    public Backlog(CommandExchange exchange, Cascade cascade, BulkReplay bulk) {
        this.bulk = bulk;
        this.exchange = exchange;
        this.cascade = cascade;
    }

    /** Takes in what has been handed over, as recorded at the cascade's present depth, and returns the height. */
    public int mark() {
        if (exchange.mayHoldAny()) {
            takeIn();
        }
        return stack.size();
    }

    private void takeIn() {
        for (Segment segment = exchange.poll(); segment != null; segment = exchange.poll()) {
            segment.depth = cascade.depth();
            stack.push(segment);
        }
    }

    /** Adds a buffer that was recorded outside the app's threads. */
    public void add(CommandBuffer buffer, Origin origin) {
        Segment segment = buffer.seal(origin, 0, 0);
        if (segment != null) {
            stack.push(segment);
        }
    }

    /** Puts what has been recorded since a mark into the total order. */
    public void sortAbove(int mark) {
        if (mark() > mark + 1) {
            stack.sortFrom(mark);
        }
    }

    /** Turns the sorted commands above a mark over, so that the first of them is the next to be replayed. */
    public void scheduleAbove(int mark) {
        stack.reverseFrom(mark);
        if (mark == 0) {
            bulk.startOver();
        }
    }

    /** Replays what is scheduled above a mark, and whatever is scheduled meanwhile. */
    public void replayAbove(int mark, CommandSink sink) {
        if (mark() == mark) {
            return;
        }
        int outerDepth = cascade.depth();

        try {
            while (stack.size() > mark) {
                Segment segment = stack.top();
                if (segment.next == segment.end) {
                    segment.buffer.release(stack.pop());
                } else if (!bulk.replaySome(stack, mark)) {
                    replayUntilInterrupted(segment, mark, sink);
                }
            }
        } finally {
            cascade.returnTo(outerDepth);
            dropAbove(mark, sink);
        }
    }

    /** Has the same effect as {@link #replayAbove}, one origin at a time. */
    public void replayInTurns(int mark, CommandSink sink, Turns turns) {
        try {
            while (stack.size() > mark) {
                Origin origin = stack.top().origin;
                int height = stack.size();
                int commands = 0;
                for (; height > mark && stack.get(height - 1).origin == origin; height--) {
                    commands += stack.get(height - 1).end - stack.get(height - 1).next;
                }
                int floor = height;
                turns.take(origin.position, commands, meter -> bulk.measuredBy(meter, () -> replayAbove(floor, sink)));
            }
        } finally {
            dropAbove(mark, sink);
        }
    }

    private void replayUntilInterrupted(Segment segment, int mark, CommandSink sink) {
        int height = stack.size();
        cascade.enter(segment.depth, segment.origin.name);
        try {
            do {
                segment.buffer.replay(segment.next++, sink);
            } while (bulk.staysOffAfterOne() && segment.next < segment.end && stack.size() == height);
        } catch (Throwable thrown) {
            // A run's segments lie together.
            for (int index = height - 1; index >= mark && !segment.origin.isolatesFailures; index--) {
                Segment other = stack.get(index);
                if (other.origin != segment.origin || other.run != segment.run) {
                    break;
                }
                skipRest(other, sink);
            }
            sink.failed(segment.origin.name, thrown);
        }
    }

    public void dropAbove(int mark, CommandSink sink) {
        mark();
        while (stack.size() > mark) {
            Segment segment = stack.pop();
            skipRest(segment, sink);
            segment.buffer.release(segment);
        }
    }

    /** Drops an origin's commands above a mark, after they have been sorted. */
    public void dropAllOf(Origin origin, int mark, CommandSink sink) {
        for (int index = mark; index < stack.size(); index++) {
            if (stack.get(index).origin == origin) {
                skipRest(stack.get(index), sink);
            }
        }
    }

    /** Drops what the observers of the present cascade have recorded. */
    public void dropCascade(CommandSink sink) {
        for (int index = mark() - 1; index >= 0 && stack.get(index).depth > 0; index--) {
            skipRest(stack.get(index), sink);
        }
    }

    /** Forgets every command without telling anybody, for a world that is about to be replaced. */
    public void clear() {
        while (stack.size() > 0) {
            stack.pop();
        }
        exchange.clear();
        cascade.returnTo(0);
    }

    public void trim() {
        exchange.trim();
        stack.trim();
    }

    private static void skipRest(Segment segment, CommandSink sink) {
        while (segment.next < segment.end) {
            segment.buffer.drop(segment.next++, sink);
        }
    }
}
