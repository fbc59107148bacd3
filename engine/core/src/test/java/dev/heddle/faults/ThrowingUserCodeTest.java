package dev.heddle.faults;

import static dev.heddle.support.Refusals.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Systems;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;

class ThrowingUserCodeTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @AfterEach
    void noThreadIsLeftBehind() throws InterruptedException {
        // The fixture closes its apps later, so the tests here close their own.
        Faults.assertNoAppThreadIsLeft();
    }

    private static App build(Apps apps, List<Ping> delivered, Plugin parts) {
        App app = apps.build(builder -> builder.addPlugin(parts)
                .addObserver(Ping.class, "receive", system -> delivered::add)
                .addSystem(Stage.UPDATE, "bystander", Systems.doing(() -> {})));
        app.world().spawnBatch(200, Health::new);
        app.inbox().send(new Ping(1));
        return app;
    }

    @EachThreadCount
    void aFaultAnywhereInAFrameStopsTheAppAndLeavesNothingPending(Apps apps) {
        for (Place place : Place.values()) {
            for (Throwable fault : Faults.ofBothKinds()) {
                List<Ping> delivered = new ArrayList<>();
                List<CompletableFuture<Integer>> late = new ArrayList<>();
                AtomicReference<Inbox> inbox = new AtomicReference<>();
                try (App app = build(apps, delivered, builder -> {
                    builder.addSystem(
                            Stage.PRE_UPDATE,
                            "call",
                            Systems.doing(() -> late.add(inbox.get().call(World::entityCount))));
                    place.plant.accept(
                            fault instanceof Error ? builder.onFailure(failure -> {}) : builder,
                            Faults.throwing(fault));
                })) {
                    inbox.set(app.inbox());
                    SystemFailure failure = failureOf(app::update);
                    assertThat(failure.system()).as("%s", place).isEqualTo("culprit");
                    assertThat(failure.getCause()).as("%s", place).isSameAs(fault);
                    assertThat(delivered).containsExactly(new Ping(1));
                    assertThat(late.get(0)).isCompletedExceptionally();
                    assertThat(app.inbox().send(new Ping(2))).isEqualTo(SendResult.CLOSED);
                    assertThat(app.world().query().with(Health.class).count()).isEqualTo(200);
                }
            }
        }
    }

    @EachThreadCount
    void withAHandlerAnExceptionAnywhereInAFrameLosesNoSend(Apps apps) {
        for (Place place : Place.values()) {
            RuntimeException fault = new IllegalStateException("planted");
            List<Ping> delivered = new ArrayList<>();
            List<SystemFailure> failures = new ArrayList<>();
            try (App app = build(
                    apps,
                    delivered,
                    builder -> place.plant.accept(builder.onFailure(failures::add), Faults.throwing(fault)))) {
                app.update();
                app.inbox().send(new Ping(2));
                app.update();
                app.inbox().send(new Ping(3));
            }
            assertThat(failures).as("%s", place).extracting(Throwable::getCause).containsExactly(fault, fault);
            assertThat(delivered).as("%s", place).containsExactly(new Ping(1), new Ping(2), new Ping(3));
        }
    }

    @EachThreadCount
    void aFaultInACallASubmittedCommandOrAStageListenerSparesLaterSendsUnlessItIsAnError(Apps apps) {
        for (Throwable fault : Faults.ofBothKinds()) {
            Runnable throwing = Faults.throwing(fault);
            for (String place : List.of("call", "submit", "listener")) {
                List<Ping> delivered = new ArrayList<>();
                try (App app = build(
                        apps,
                        delivered,
                        builder -> builder.onFailure(failure -> {}).afterEachStage((stage, world) -> {
                            if (place.equals("listener")) {
                                throwing.run();
                            }
                        }))) {
                    CompletableFuture<Boolean> call =
                            app.inbox().call(world -> place.equals("call") && Place.after(throwing, true));
                    if (place.equals("submit")) {
                        app.inbox().submit(commands -> commands.run(world -> throwing.run()));
                    }
                    app.inbox().send(new Ping(2));
                    if (fault instanceof Error) {
                        assertThat(failureOf(app::update).getCause()).isSameAs(fault);
                    } else {
                        app.update();
                        assertThat(delivered).containsExactly(new Ping(1), new Ping(2));
                    }
                    assertThat(call.handle((result, thrown) -> thrown))
                            .succeedsWithin(PATIENCE)
                            .isSameAs(place.equals("call") ? fault : null);
                }
            }
        }
    }

    @EachThreadCount
    void aFaultInTheFailureHandlerStopsTheAppAndIsKept(Apps apps) {
        for (Throwable fault : Faults.ofBothKinds()) {
            RuntimeException original = new ArithmeticException();
            try (App app = build(
                    apps,
                    new ArrayList<>(),
                    builder -> Place.SYSTEM.plant.accept(
                            builder.onFailure(failure -> Faults.throwing(fault).run()), Faults.throwing(original)))) {
                assertThat(failureOf(app::update)).hasCause(original).hasSuppressedException(fault);
            }
        }
    }

    @EachThreadCount
    void aFaultWhileClosingStillDeliversAndCloses(Apps apps) {
        for (Throwable fault : Faults.ofBothKinds()) {
            List<Ping> delivered = new ArrayList<>();
            App app = build(
                    apps,
                    delivered,
                    builder -> builder.addSystem(Stage.LAST, "culprit", Systems.doing(Faults.throwing(fault))));
            app.start();
            assertThat(failureOf(app::close).getCause()).isSameAs(fault);
            assertThat(app.isClosed()).isTrue();
            assertThat(delivered).containsExactly(new Ping(1));
        }
    }

    @EachThreadCount
    void aFaultOutsideAnyFrameReachesItsCallerAndHarmsNothing(Apps apps) {
        for (Throwable fault : Faults.ofBothKinds()) {
            Runnable throwing = Faults.throwing(fault);
            assertThatThrownBy(() -> apps.builder()
                            .addSystem(Stage.UPDATE, "setup", system -> Place.after(throwing, () -> {}))
                            .build())
                    .isSameAs(fault);
            List<Ping> delivered = new ArrayList<>();
            try (App app = build(
                    apps,
                    delivered,
                    builder -> builder.clock(() -> Place.after(throwing, 0L))
                            .addNamedEvent("named", payload -> Place.after(throwing, new Ping(0))))) {
                assertThatThrownBy(app::update).isSameAs(fault);
                assertThatThrownBy(ServerLoop.of(app, Duration.ofMillis(1))::run)
                        .isSameAs(fault);
                assertThatThrownBy(() -> app.inbox().submit(commands -> throwing.run()))
                        .isSameAs(fault);
                assertThatThrownBy(() -> app.world().query().parallelForEach(row -> throwing.run()))
                        .isSameAs(fault);
                if (fault instanceof Error) {
                    assertThatThrownBy(() -> app.inbox().sendNamed("named", null))
                            .isSameAs(fault);
                } else {
                    assertThat(app.inbox().sendNamed("named", null)).isEqualTo(SendResult.BAD_PAYLOAD);
                }
                CompletableFuture<Void> continuation =
                        app.inbox().call(World::entityCount).thenRun(throwing);
                app.inbox().send(new Ping(2));
                app.advance(Duration.ZERO);
                assertThat(continuation).failsWithin(PATIENCE);
                assertThat(delivered).containsExactly(new Ping(1), new Ping(2));
            }
        }
    }
}
