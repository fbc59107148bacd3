package dev.heddle.cluster;

import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.event.Logging;

/** Hands Pekko's warnings to the logger that the rest of Heddle uses. Pekko would print them on the standard output. */
final class LogBridge extends AbstractActor {
    static final System.Logger LOG = System.getLogger("dev.heddle.cluster");

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(
                        Logging.InitializeLogger.class,
                        start -> getSender().tell(Logging.loggerInitialized(), getSelf()))
                .match(Logging.LogEvent.class, this::isOfNoUse, event -> {})
                .match(
                        Logging.LogEvent.class,
                        event -> LOG.log(
                                event.level() <= Logging.WarningLevel()
                                        ? System.Logger.Level.WARNING
                                        : System.Logger.Level.INFO,
                                () -> event.message()
                                        + (event instanceof Logging.Error error
                                                        && error.cause().getMessage() != null
                                                ? " (" + error.cause() + ")"
                                                : "")))
                .build();
    }

    /** Messages for worlds that have stopped wait while a node closes, and their senders repeat them. */
    private boolean isOfNoUse(Logging.LogEvent event) {
        return String.valueOf(event.message()).contains("Requested shard homes")
                && CoordinatedShutdown.get(getContext().getSystem())
                        .getShutdownReason()
                        .isPresent();
    }
}
