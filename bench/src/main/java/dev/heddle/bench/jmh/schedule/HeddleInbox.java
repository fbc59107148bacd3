package dev.heddle.bench.jmh.schedule;

import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.OtherSystems;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;

/** An app with one observer, whose frames the receiving thread drives as fast as it can. */
@SuppressWarnings("NullAway.Init")
public class HeddleInbox extends InboxState {
    /** Held here because a logger that is collected forgets its level. */
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.heddle");

    private App app;
    private Inbox inbox;

    @Override
    void open() {
        OtherSystems.run();
        // A full inbox is expected here, and no cause for a warning.
        ENGINE_LOG.setLevel(Level.SEVERE);
        app = App.builder()
                .threads(1)
                .inboxCapacity(CAPACITY)
                .addObserver(Ping.class, "receive", system -> this::receive)
                .build();
        inbox = app.inbox();
    }

    @Override
    boolean offer(Ping event) {
        return inbox.send(event) == SendResult.ACCEPTED;
    }

    @Override
    void deliver() {
        app.advance(Duration.ZERO);
    }
}
