package dev.heddle.host.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.host.collision.ContactReports;
import dev.heddle.host.collision.PhysicsHost;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/** Contacts that a test makes and breaks. Each side of a pair reports it, if that side is watched. */
public final class MemoryPhysics implements PhysicsHost<MemoryNode> {
    private final MemoryHost host;
    private boolean lists = true;
    private final Set<MemoryNode> watched = new HashSet<>();
    private final Queue<Consumer<ContactReports<MemoryNode>>> waiting = new ArrayDeque<>();

    MemoryPhysics(MemoryHost host) {
        this.host = host;
    }

    public Set<MemoryNode> watched() {
        return Set.copyOf(watched);
    }

    /** Turns a body's reports off. */
    public void silence(MemoryNode node) {
        node.silent = true;
    }

    @Override
    public Optional<String> missingContactSetting(MemoryNode node) {
        return host.live(node).silent ? Optional.of("contact monitoring") : Optional.empty();
    }

    /** Makes this a host that cannot list contacts. */
    public void stopListing() {
        lists = false;
    }

    /** Queues a report, true or not. */
    public void report(MemoryNode first, MemoryNode second, boolean starts) {
        waiting.add(starts ? reports -> reports.started(first, second) : reports -> reports.ended(first, second));
    }

    void touch(MemoryNode one, MemoryNode other) {
        change(one, other, true);
        change(other, one, true);
    }

    void separate(MemoryNode one, MemoryNode other) {
        change(one, other, false);
        change(other, one, false);
    }

    void leave(MemoryNode node) {
        List.copyOf(node.touching).forEach(other -> separate(node, other));
    }

    private void change(MemoryNode side, MemoryNode other, boolean starts) {
        if ((starts ? side.touching.add(other) : side.touching.remove(other))
                && watched.contains(side)
                && !side.silent) {
            report(side, other, starts);
        }
    }

    @Override
    public boolean isAlive(MemoryNode node) {
        return host.isAlive(node);
    }

    @Override
    public String pathOf(MemoryNode node) {
        return host.pathOf(node);
    }

    @Override
    public void watch(MemoryNode node) {
        assertThat(watched.add(host.live(node)))
                .as("%s was not watched yet", node)
                .isTrue();
    }

    @Override
    public void unwatch(MemoryNode node) {
        host.requireDriver();
        assertThat(watched.remove(node)).as("%s was watched", node).isTrue();
        node.countCall();
    }

    @Override
    public List<MemoryNode> touching(MemoryNode node) {
        return lists ? List.copyOf(host.live(node).touching) : List.of();
    }

    @Override
    public void pollContacts(ContactReports<MemoryNode> reports) {
        host.requireDriver();
        while (!waiting.isEmpty()) {
            waiting.remove().accept(reports);
        }
    }
}
