package dev.heddle.bench.failover;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;

/**
 * Holds all that the nodes have been told by the worlds, and compares it with what the worlds contain. Any thread may
 * use it.
 */
final class Checker {
    /**
     * @param lost acknowledged inputs that their world lacks
     * @param doubled further copies of an input
     * @param takenBack publications that disagree with their world
     * @param tokensAmiss tokens that are missing from all worlds, or in them more than once
     */
    record Verdict(int acknowledged, int lost, int doubled, int takenBack, int tokensAmiss) {
        boolean isClean() {
            return lost + doubled + takenBack + tokensAmiss == 0;
        }
    }

    /** What had been heard at one moment. A world that is asked afterwards must hold it all. */
    record Heard(Set<Long> acknowledged, Set<Publication> published) {
        Verdict compareWith(List<Book.Contents> worlds) {
            List<Long> lines =
                    worlds.stream().flatMap(world -> world.lines().stream()).toList();
            List<Long> tokens =
                    worlds.stream().flatMap(world -> world.tokens().stream()).toList();
            Set<Long> written = Set.copyOf(lines);
            Set<Long> arrived = Set.copyOf(tokens);
            return new Verdict(
                    acknowledged.size(),
                    (int) acknowledged.stream()
                            .filter(code -> !written.contains(code))
                            .count(),
                    lines.size() - written.size(),
                    (int) published.stream()
                            .filter(publication -> !publication.agreesWith(
                                    worlds.get(publication.world()).lines()))
                            .count(),
                    tokens.size()
                            - arrived.size()
                            + (int) acknowledged.stream()
                                    .filter(code -> Book.hasToken(code) && !arrived.contains(code))
                                    .count());
        }
    }

    record Publication(int world, int line, long code) {
        boolean agreesWith(List<Long> lines) {
            return line < lines.size() && lines.get(line) == code;
        }
    }

    private final Set<Long> acknowledged = new HashSet<>();
    private final Set<Publication> published = new HashSet<>();
    private final Set<String> refusals = new HashSet<>();

    /** By world: when the latest of its acknowledged inputs was first sent. */
    private final long[] servedUpTo;

    Checker(int worlds) {
        servedUpTo = new long[worlds];
    }

    synchronized void hear(String[] words) {
        if (words[0].equals("acknowledged")) {
            int world = Integer.parseInt(words[1]);
            acknowledged.add(Long.parseLong(words[2]));
            servedUpTo[world] = Math.max(servedUpTo[world], Long.parseLong(words[3]));
            notifyAll();
        } else if (words[0].equals("published")) {
            published.add(
                    new Publication(Integer.parseInt(words[1]), Integer.parseInt(words[2]), Long.parseLong(words[3])));
        } else if (words[0].equals("refused")) {
            refusals.add(words[1]);
        }
    }

    synchronized Heard heard() {
        return new Heard(Set.copyOf(acknowledged), Set.copyOf(published));
    }

    synchronized void forgetRefusals() {
        refusals.clear();
    }

    synchronized Set<String> refusals() {
        return Set.copyOf(refusals);
    }

    /**
     * Waits until so many worlds have acknowledged an input that was sent after this call, and says how long that took.
     */
    synchronized Duration awaitService(int worlds) throws InterruptedException, TimeoutException {
        long start = System.currentTimeMillis();
        while (served(start) < worlds) {
            long left = start + Fleet.PATIENCE.toMillis() - System.currentTimeMillis();
            if (left <= 0) {
                throw new TimeoutException("Only " + served(start) + " of " + worlds
                        + " worlds have acknowledged an input in " + Fleet.PATIENCE.toSeconds() + " seconds.");
            }
            wait(left);
        }
        return Duration.ofMillis(System.currentTimeMillis() - start);
    }

    synchronized long served(long sinceMillis) {
        return LongStream.of(servedUpTo).filter(sent -> sent > sinceMillis).count();
    }
}
