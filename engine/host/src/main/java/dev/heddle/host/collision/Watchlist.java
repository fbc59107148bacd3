package dev.heddle.host.collision;

import static java.util.Objects.requireNonNull;

import dev.heddle.host.internal.Failures;
import dev.heddle.host.internal.Log;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The nodes that the host reports on, and those of its reports that wait for a step. */
final class Watchlist<N> implements ContactReports<N> {
    record Report<N>(long number, N first, N second, boolean starts) {}

    private final PhysicsHost<N> host;

    /** The nodes that are to be watched, but for which the host has thrown so far. */
    private final Set<N> refused = new LinkedHashSet<>();

    private final Set<N> watched = new LinkedHashSet<>();
    private final Set<N> unlisted = new LinkedHashSet<>();

    /** The watched nodes that are set up to report nothing, and so are never listed. */
    private final Set<N> silent = new HashSet<>();

    private final Queue<Report<N>> waiting = new ArrayDeque<>();

    /**
     * How many reports there had been when a node lost its entity. A start among them must not pass to the node's next
     * entity, as its end may have come while nobody watched.
     */
    private final Map<N, Long> lostAt = new LinkedHashMap<>();

    private final Failures failures = new Failures();
    private long reports;
    private boolean polling;

    Watchlist(PhysicsHost<N> host) {
        this.host = host;
    }

    void watch(N node) {
        if (!host.isAlive(node) || watched.contains(node)) {
            refused.remove(node);
            return;
        }
        refused.add(node);
        Optional<String> missing = host.missingContactSetting(node);
        host.watch(node);
        refused.remove(node);
        watched.add(node);
        (missing.isPresent() ? silent : unlisted).add(node);
        missing.ifPresent(setting -> Log.warn("The body " + Log.quote(host.pathOf(node))
                + " reports no contacts. Turn on " + Log.quote(setting) + "."));
    }

    void unwatch(N node) {
        refused.remove(node);
        if (!watched.remove(node)) {
            return;
        }
        unlisted.remove(node);
        silent.remove(node);
        try {
            host.unwatch(node);
            poll();
        } finally {
            if (!waiting.isEmpty()) {
                lostAt.put(node, reports);
            }
        }
    }

    void unwatchIf(Predicate<N> unwanted) {
        refused.removeIf(unwanted);
        watched.stream().filter(unwanted).toList().forEach(failures.guard(this::unwatch));
        failures.rethrow();
    }

    /**
     * Follows a restore of another moment. The reports that wait may be of frames that were undone, so only those stay
     * that are true now, and every node is listed again.
     */
    void startOver(BiPredicate<N, N> touchNow) {
        poll();
        waiting.removeIf(report -> report.starts != touchNow.test(report.first, report.second));
        watched.stream().filter(node -> !silent.contains(node)).forEach(unlisted::add);
    }

    /**
     * Takes the starts of these nodes out of the queue, with each end that lies before another start of its pair. A
     * pair's last end stays, since the pair ends anyway when the node loses its entity.
     */
    List<Report<N>> takeStartsOf(Set<Object> nodes) {
        poll();
        List<Report<N>> own = waiting.stream()
                .filter(report -> isCurrent(report) && (nodes.contains(report.first) || nodes.contains(report.second)))
                .toList();
        Map<List<N>, Long> lastStarts = new HashMap<>();
        own.stream().filter(Report::starts).forEach(start -> {
            lastStarts.put(List.of(start.first, start.second), start.number);
            lastStarts.put(List.of(start.second, start.first), start.number);
        });
        List<Report<N>> taken = own.stream()
                .filter(report -> report.number <= lastStarts.getOrDefault(List.of(report.first, report.second), -1L))
                .toList();
        waiting.removeAll(new HashSet<>(taken));
        return taken;
    }

    /**
     * Gives out the reports that the host has made so far, and then the present contacts of the nodes that are new. A
     * node for which the host throws is tried again in the next drain.
     */
    void drain(Consumer<Report<N>> action) {
        poll();
        if (!refused.isEmpty() || !unlisted.isEmpty()) {
            forEachOf(refused, this::watch);
            forEachOf(unlisted, this::list);
        }
        for (int due = waiting.size(); due > 0; due--) {
            Report<N> report = waiting.remove();
            if (isCurrent(report)) {
                action.accept(report);
            }
        }
        forgetOldLosses();
        failures.rethrow();
    }

    private void forEachOf(Set<N> nodes, Consumer<N> step) {
        List.copyOf(nodes).forEach(failures.guard(step));
    }

    private void list(N node) {
        if (host.isAlive(node)) {
            host.touching(node).forEach(other -> add(node, other, true));
        }
        unlisted.remove(node);
    }

    /** The queue need never be empty, since an observer's despawn polls the host in the midst of a drain. */
    private void forgetOldLosses() {
        if (!lostAt.isEmpty()) {
            long oldest = waiting.isEmpty() ? reports : waiting.element().number;
            lostAt.values().removeIf(lost -> lost <= oldest);
        }
    }

    private boolean isCurrent(Report<N> report) {
        return report.number >= lostAt.getOrDefault(report.first, 0L)
                && report.number >= lostAt.getOrDefault(report.second, 0L);
    }

    private void poll() {
        polling = true;
        try {
            host.pollContacts(this);
        } finally {
            polling = false;
        }
    }

    @Override
    public void started(N first, N second) {
        requirePolling();
        add(first, second, true);
    }

    @Override
    public void ended(N first, N second) {
        requirePolling();
        add(first, second, false);
    }

    private void requirePolling() {
        if (!polling) {
            throw new IllegalStateException(
                    "A contact is reported outside pollContacts. Queue it until the next call.");
        }
    }

    private void add(N first, N second, boolean starts) {
        waiting.add(new Report<>(
                reports++,
                requireNonNull(first, "The first node is null."),
                requireNonNull(second, "The second node is null."),
                starts));
    }
}
