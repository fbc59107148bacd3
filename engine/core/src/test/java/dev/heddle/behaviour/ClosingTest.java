package dev.heddle.behaviour;

import static dev.heddle.SendResult.ACCEPTED;
import static dev.heddle.SendResult.CLOSED;
import static dev.heddle.Stage.FIRST;
import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.POST_UPDATE;
import static dev.heddle.Stage.STARTUP;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Systems.withResource;
import static dev.heddle.support.Waits.await;
import static dev.heddle.support.Waits.inBackground;
import static dev.heddle.support.Waits.meet;
import static dev.heddle.support.Waits.onAnotherThread;
import static dev.heddle.support.Waits.resultOf;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Inbox;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class ClosingTest {
    private final List<Object> log = new ArrayList<>();
    private App app;

    private void build(Apps apps, Plugin more) {
        app = apps.build(b -> {
            b.addPlugin(more).addObserver(Ping.class, "log", system -> ping -> log.add(ping.number()));
            for (Stage stage : List.of(STARTUP, FIRST, POST_UPDATE, LAST)) {
                b.addSystem(stage, stage.name(), doing(() -> log.add(stage)));
            }
        });
    }

    @EachThreadCount
    void closingDeliversWhatWasAcceptedAndRunsTheLastStageOnce(Apps apps) {
        build(apps, b -> b.addSystem(LAST, "spawn", recording(Commands::spawn)));
        app.start();
        for (int number = 1; number <= 3; number++) {
            app.inbox().send(new Ping(number));
        }
        Future<Integer> call = app.inbox().call(World::entityCount);
        app.close();
        app.close();
        assertThat(log).containsExactly(STARTUP, 1, 2, 3, LAST);
        assertThat(resultOf(call)).isZero();
        assertThat(app.world().entityCount()).isOne();
        assertIllegalState(app::update, "closed");
    }

    @EachThreadCount
    void aClosedAppRefusesSendsWithAWarning(Apps apps) {
        build(apps, b -> {});
        Inbox inbox = app.inbox();
        app.update();
        app.close();
        assertThat(inbox.send(new Ping(1))).isEqualTo(CLOSED);
        assertThat(apps.warnings()).singleElement().asString().contains("CLOSED");
        assertThat(inbox.submit(Commands::spawn)).isEqualTo(CLOSED);
        assertThatThrownBy(() -> inbox.call(World::spawn).getNow(null))
                .hasCauseInstanceOf(RejectedExecutionException.class);
    }

    @EachThreadCount
    void aSendThatRacesWithClosingIsDeliveredExactlyIfAccepted(Apps apps) {
        for (int round = 0; round < 50; round++) {
            build(apps, b -> {});
            app.start();
            log.clear();
            List<Object> accepted = new ArrayList<>();
            CountDownLatch sending = new CountDownLatch(1);
            Future<?> sender = inBackground(() -> {
                while (app.inbox().send(new Ping(accepted.size())) == ACCEPTED) {
                    accepted.add(accepted.size());
                    sending.countDown();
                }
            });
            await(sending);
            app.close();
            resultOf(sender);
            accepted.add(LAST);
            assertThat(log).isEqualTo(accepted);
        }
    }

    @EachThreadCount
    void closingDuringAFrameTakesEffectAtItsEnd(Apps apps) {
        for (Runnable close : List.<Runnable>of(() -> app.close(), () -> onAnotherThread(app::close))) {
            build(
                    apps,
                    b -> b.addSystem(UPDATE, "quit", doing(() -> {
                        close.run();
                        log.add(app.isClosed());
                    })));
            log.clear();
            app.update();
            assertThat(log).containsExactly(STARTUP, FIRST, false, POST_UPDATE, LAST, LAST);
            assertThat(app.isClosed()).isTrue();
        }
    }

    @EachThreadCount
    void closingWaitsForAHostToEndItsFrame(Apps apps) {
        build(apps, b -> {});
        app.beginFrame(ZERO);
        app.close();
        app.runFixedStep(ZERO);
        assertThat(app.isClosed()).isFalse();
        app.endFrame();
        assertThat(log).containsExactly(STARTUP, FIRST, POST_UPDATE, LAST, LAST);
    }

    @EachThreadCount
    void anAppThatNeverStartedRunsNothingAndLeavesNoFuturePending(Apps apps) {
        build(apps, b -> {});
        app.inbox().send(new Ping(1));
        CompletableFuture<Entity> call = app.inbox().call(World::spawn);
        app.close();
        assertThat(log).isEmpty();
        assertThat(call).isCompletedExceptionally();
    }

    @EachThreadCount
    void anAppThatFailedRunsNothingAndLeavesNoFuturePending(Apps apps) {
        build(apps, b -> b.addSystem(UPDATE, "fail", withResource(Score.class, score -> {})));
        app.beginFrame(ZERO);
        CompletableFuture<Entity> call = app.inbox().call(World::spawn);
        failureOf(app::endFrame);
        app.close();
        assertThat(log).containsExactly(STARTUP, FIRST);
        assertThat(call).isCompletedExceptionally();
    }

    @Test
    void anAppsOwnThreadsEndEvenIfTheFinalStageThrows() throws InterruptedException {
        Set<Thread> helpers = ConcurrentHashMap.newKeySet();
        CyclicBarrier both = new CyclicBarrier(2);
        SystemFactory fail = doing(() -> {
            helpers.add(Thread.currentThread());
            meet(both);
            throw new ArithmeticException();
        });
        // With more threads than cores, an app has a pool of its own.
        try (Apps apps = new Apps(Runtime.getRuntime().availableProcessors() + 1)) {
            App own = apps.build(b -> b.addSystem(LAST, "first", fail).addSystem(LAST, "second", fail));
            own.start();
            assertThat(failureOf(own::close).stage()).isEqualTo(LAST);
            assertThat(own.isClosed()).isTrue();
            helpers.remove(Thread.currentThread());
            for (Thread helper : helpers) {
                helper.join(30_000);
            }
            assertThat(helpers).isNotEmpty().noneMatch(Thread::isAlive);
        }
    }

    @EachThreadCount
    void drivingCanStopAndResumeOnAnotherThread(Apps apps) {
        build(apps, b -> {});
        Entity entity = app.world().spawn();
        onAnotherThread(app::update);
        onAnotherThread(app::update);
        assertThat(log).containsExactly(STARTUP, FIRST, POST_UPDATE, LAST, FIRST, POST_UPDATE, LAST);
        assertThat(app.world().isAlive(entity)).isTrue();
    }

    @EachThreadCount
    void theWorldStillWorksAfterwards(Apps apps) {
        Stage tidy = Stage.named("tidy");
        build(
                apps,
                b -> b.addStageOnDemand(tidy)
                        .addSystem(tidy, "one", recording(Commands::spawn))
                        .addSystem(tidy, "other", recording(Commands::spawn)));
        app.close();

        app.world().spawn();
        app.world().runStage(tidy);
        app.world().trigger(new Ping(1));

        assertThat(app.world().entityCount()).isEqualTo(3);
        assertThat(log).containsExactly(1);
    }
}
