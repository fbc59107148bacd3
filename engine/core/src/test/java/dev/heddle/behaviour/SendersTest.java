package dev.heddle.behaviour;

import static dev.heddle.SendResult.ACCEPTED;
import static dev.heddle.SendResult.CLOSED;
import static dev.heddle.SendResult.FULL;
import static dev.heddle.SendResult.UNKNOWN_NAME;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Waits.inBackground;
import static dev.heddle.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Inbox;
import dev.heddle.Sender;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

class SendersTest {
    private static final int FLOOD = -1;

    private final List<Integer> log = new ArrayList<>();

    private record Action(Runnable work) {}

    private App start(Apps apps, int capacity) {
        return apps.build(b -> b.inboxCapacity(capacity)
                .addNamedEvent("ping", payload -> new Ping((Integer) payload))
                .addObserver(Ping.class, "log", system -> ping -> log.add(ping.number()))
                .addObserver(Action.class, "act", system -> action -> action.work.run()));
    }

    /** Sends until it is refused as full, and returns how many were accepted. */
    private static int fill(Inbox inbox) {
        int accepted = 0;
        while (accepted < 10_000 && inbox.send(new Ping(FLOOD)) == ACCEPTED) {
            accepted++;
        }
        assertThat(inbox.send(new Ping(FLOOD))).isEqualTo(FULL);
        return accepted;
    }

    private static void assertSpareRoom(App app, int places) {
        try (Sender all = app.newSender(places)) {
            assertIllegalState(() -> app.newSender(1), "no room", "inboxCapacity");
            assertThat(fill(all)).isEqualTo(places);
        }
    }

    @EachThreadCount
    void eachSourceHasExactlyItsOwnRoomHoweverFullTheOthersAre(Apps apps) {
        App app = start(apps, 8);
        assertThat(fill(app.inbox())).isEqualTo(8);
        Sender first = app.newSender(5);
        assertThat(fill(first)).isEqualTo(5);
        Sender second = app.newSender(3);
        assertThat(fill(second)).isEqualTo(3);
        assertThat(fill(app.inbox())).isZero();
        app.update();
        assertThat(List.of(fill(second), fill(first), fill(app.inbox()))).containsExactly(3, 5, 8);
        app.update();
        assertThat(log).hasSize(32);
    }

    @EachThreadCount
    void everyKindOfSendCountsAndAThreadKeepsItsOrderAcrossSources(Apps apps) {
        App app = start(apps, 8);
        app.inbox().send(new Ping(1));
        Sender sender = app.newSender(4);
        sender.send(new Ping(2));
        app.inbox().send(new Ping(3));
        assertThat(sender.sendNamed("pong", 0)).isEqualTo(UNKNOWN_NAME);
        sender.sendNamed("ping", 4);
        app.newSender(1).send(new Ping(5));
        sender.submit(commands -> commands.trigger(new Ping(6)));
        Future<Boolean> call = sender.call(world -> log.add(7));
        assertThat(List.of(sender.send(new Ping(0)), sender.sendNamed("ping", 0), sender.submit(commands -> {})))
                .containsOnly(FULL);
        assertThatThrownBy(sender.call(World::entityCount)::join)
                .hasCauseInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("quota of 4");
        app.update();
        assertThat(log).containsExactly(1, 2, 3, 4, 5, 6, 7);
        assertThat(resultOf(call)).isTrue();
    }

    @EachThreadCount
    void aClosedSenderStillDeliversAndGivesEachPlaceBackOnce(Apps apps) {
        App app = start(apps, 8);
        Sender sender = app.newSender(8);
        sender.send(new Ping(1));
        sender.send(new Ping(2));
        sender.close();
        sender.close();
        assertThat(List.of(sender.send(new Ping(3)), sender.sendNamed("pong", 0)))
                .containsOnly(CLOSED);
        assertSpareRoom(app, 6);
        app.update();
        assertThat(log).startsWith(1, 2).doesNotContain(3);
        assertSpareRoom(app, 8);
    }

    @EachThreadCount
    void aSendHoldsItsPlaceUntilItsOwnDelivery(Apps apps) {
        App app = start(apps, 1_000);
        Sender sender = app.newSender(600);
        List<Integer> room = new ArrayList<>();
        sender.send(new Ping(1));
        sender.send(new Action(() -> room.add(fill(sender))));
        fill(sender);
        app.update();
        assertThat(room).containsExactly(2);
        assertThat(log).hasSize(599);
        assertThat(fill(sender)).isEqualTo(598);
    }

    @EachThreadCount
    void theFirstSenderMayBeMadeDuringADrain(Apps apps) {
        App app = start(apps, 8);
        app.inbox().send(new Action(() -> app.newSender(1).send(new Ping(2))));
        app.inbox().send(new Ping(1));
        app.update();
        assertThat(log).containsExactly(1);
        app.update();
        assertThat(log).containsExactly(1, 2);
    }

    @EachThreadCount
    void aFailureInMidDrainAndARestoreLeaveEveryQuotaWhole(Apps apps) {
        App app = start(apps, 1_000);
        Snapshot sound = Snapshot.take(app);
        Sender kept = app.newSender(600);
        kept.send(new Action(() -> {
            throw new IllegalStateException("on purpose");
        }));
        fill(kept);
        fill(app.inbox());
        try (Sender gone = app.newSender(400)) {
            fill(gone);
        }
        failureOf(app::update);
        assertThat(List.of(kept.send(new Ping(1)), app.inbox().send(new Ping(1))))
                .containsOnly(CLOSED);
        sound.restoreInto(app);
        assertThat(List.of(fill(kept), fill(app.inbox()))).containsExactly(600, 1_000);
        assertSpareRoom(app, 400);
        app.update();
        assertThat(log).hasSize(2_000);
    }

    @EachThreadCount
    void aFirstSenderOfAFailedAppWorksOnlyOnceThatIsRestored(Apps apps) {
        App app = start(apps, 8);
        Snapshot sound = Snapshot.take(app);
        app.inbox().send(new Action(() -> {
            throw new IllegalStateException("on purpose");
        }));
        failureOf(app::update);
        Sender sender = app.newSender(2);
        assertThat(List.of(sender.send(new Ping(0)), app.inbox().send(new Ping(0))))
                .containsOnly(CLOSED);
        sound.restoreInto(app);
        sender.send(new Ping(1));
        app.inbox().send(new Ping(2));
        app.update();
        assertThat(log).containsExactly(1, 2);
    }

    @EachThreadCount
    void closingTheAppDeliversWhatSendersHadAcceptedAndRefusesMore(Apps apps) {
        App app = start(apps, 8);
        app.start();
        Sender sender = app.newSender(1);
        sender.send(new Ping(1));
        app.close();
        assertThat(log).containsExactly(1);
        assertThat(List.of(sender.send(new Ping(2)), app.newSender(1).send(new Ping(2))))
                .containsOnly(CLOSED);
    }

    @EachThreadCount
    void aQuotaThatCouldNeverFitIsRefused(Apps apps) {
        App app = start(apps, 8);
        for (int quota : List.of(0, -1, 9, Integer.MAX_VALUE)) {
            assertIllegalArgument(() -> app.newSender(quota), "quota is " + quota, "1 to 8", "inboxCapacity");
        }
        assertSpareRoom(app, 8);
    }

    @EachThreadCount
    void manyFloodingSendersShareAFewWarnings(Apps apps) {
        App app = start(apps, 1_024);
        for (int connection = 0; connection < 512; connection++) {
            try (Sender sender = app.newSender(1)) {
                fill(sender);
            }
        }
        assertThat(apps.warnings()).hasSize(11).allMatch(warning -> warning.contains("quota of 1"));
        app.update();
    }

    @EachThreadCount
    void connectionsThatComeAndGoDuringAFloodAreNeverRefused(Apps apps) {
        App app = start(apps, 512);
        AtomicBoolean done = new AtomicBoolean();
        List<Future<?>> floods = new ArrayList<>();
        fill(app.inbox());
        for (Inbox flooded : List.of(app.inbox(), app.newSender(112))) {
            floods.add(inBackground(() -> {
                while (!done.get()) {
                    flooded.send(new Ping(FLOOD));
                }
            }));
        }
        try {
            Future<?> connections = inBackground(() -> {
                for (int number = 0; number < 400; number += 2) {
                    try (Sender sender = app.newSender(2)) {
                        assertThat(List.of(sender.send(new Ping(number)), sender.send(new Ping(number + 1))))
                                .containsOnly(ACCEPTED);
                    }
                }
            });
            while (!connections.isDone()) {
                app.update();
                log.removeIf(number -> number == FLOOD);
            }
            resultOf(connections);
        } finally {
            done.set(true);
        }
        floods.forEach(flood -> resultOf(flood));
        app.update();
        log.removeIf(number -> number == FLOOD);
        assertThat(log).isEqualTo(IntStream.range(0, 400).boxed().toList());
        assertSpareRoom(app, 400);
    }
}
