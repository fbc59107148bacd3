package dev.heddle.behaviour;

import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Waits.await;
import static dev.heddle.support.Waits.meet;
import static dev.heddle.support.Waits.onAnotherThread;
import static dev.heddle.support.Waits.resultOf;
import static dev.heddle.support.Worlds.spawnNumbered;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Query;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class DrivingTest {
    private final AtomicInteger visits = new AtomicInteger();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private App app;

    /** An app whose frame makes 4,000 visits, in four systems with parallel loops. */
    private App busy(Apps apps, Plugin more) {
        App built = apps.build(b -> {
            b.addPlugin(more);
            for (int index = 0; index < 4; index++) {
                b.addSystem(UPDATE, "work" + index, system -> {
                    Query query = system.query();
                    return () -> query.parallelForEach(row -> {
                        threads.add(Thread.currentThread());
                        visits.incrementAndGet();
                    });
                });
            }
        });
        spawnNumbered(built.world(), 1_000);
        return built;
    }

    private void assertCannotDrive(String by) {
        for (ThrowingCallable drive : List.<ThrowingCallable>of(
                app::start,
                app::update,
                app::endFrame,
                () -> app.advance(ZERO),
                () -> app.beginFrame(ZERO),
                () -> app.runFixedStep(ZERO))) {
            assertIllegalState(drive, "already being driven", by);
        }
    }

    @EachThreadCount
    void reentrantAndConcurrentDrivingThrowAndHarmNothing(Apps apps) {
        app = busy(
                apps,
                b -> b.addObserver(Ping.class, "observer", system -> ping -> assertCannotDrive("this very thread"))
                        .addSystem(UPDATE, "system", recording(commands -> {
                            assertCannotDrive("thread");
                            onAnotherThread(() -> assertCannotDrive("another thread"));
                            commands.trigger(new Ping(1));
                        })));
        app.update();
        app.update();
        assertThat(visits).hasValue(8_000);
    }

    @EachThreadCount
    void systemsMayDriveOtherAppsOnTheSamePool(Apps apps) {
        ForkJoinPool pool = new ForkJoinPool(1);
        try {
            App first = busy(apps, b -> b.pool(pool));
            App second = busy(apps, b -> b.pool(pool));
            App outer = busy(
                    apps,
                    b -> b.pool(pool)
                            .addSystem(UPDATE, "first", doing(first::update))
                            .addSystem(UPDATE, "second", doing(second::update)));
            for (int frame = 0; frame < 10; frame++) {
                outer.update();
            }
            assertThat(visits).hasValue(120_000);
        } finally {
            pool.shutdown();
        }
    }

    @EachThreadCount
    void aPinnedSystemRunsOnWhicheverThreadDrives(Apps apps) {
        List<Thread> ranOn = new ArrayList<>();
        List<Thread> drivers = new ArrayList<>();
        app = busy(
                apps,
                b -> b.addSystem(UPDATE, "pinned", system -> {
                    system.after("work1").onDriverThread();
                    return () -> ranOn.add(Thread.currentThread());
                }));
        for (int frame = 0; frame < 30; frame++) {
            onAnotherThread(() -> {
                drivers.add(Thread.currentThread());
                app.update();
            });
        }
        assertThat(ranOn).isEqualTo(drivers);
    }

    @EachThreadCount
    void anInterruptAbortsNoFrameAndStaysSet(Apps apps) {
        app = busy(apps, b -> {});
        onAnotherThread(() -> {
            Thread.currentThread().interrupt();
            for (int frame = 0; frame < 20; frame++) {
                app.update();
            }
            app.close();
            assertThat(Thread.interrupted()).isTrue();
        });
        assertThat(visits).hasValue(80_000);
    }

    @EachThreadCount
    void anInterruptWhileTheDriverWaitsForAHelperStaysSet(Apps apps) {
        CyclicBarrier both = new CyclicBarrier(Math.min(2, apps.threads()));
        CountDownLatch driverDone = new CountDownLatch(1);
        AtomicReference<Thread> driver = new AtomicReference<>();
        app = apps.build(b -> b.addSystem(UPDATE, "driver", system -> {
                    system.onDriverThread();
                    return () -> {
                        driver.set(Thread.currentThread());
                        meet(both);
                        driverDone.countDown();
                    };
                })
                .addSystem(UPDATE, "helper", doing(() -> {
                    meet(both);
                    await(driverDone);
                    driver.get().interrupt();
                }))
                .addSystem(LAST, "last", doing(visits::incrementAndGet)));
        onAnotherThread(() -> {
            app.update();
            assertThat(Thread.interrupted()).isTrue();
        });
        assertThat(visits).hasValue(1);
    }

    @EachThreadCount
    void theDriverFinishesAloneWhileThePoolIsBlocked(Apps apps) {
        ForkJoinPool pool = new ForkJoinPool(1);
        CountDownLatch blocked = new CountDownLatch(1);
        CountDownLatch released = new CountDownLatch(1);
        try {
            pool.execute(() -> {
                blocked.countDown();
                await(released);
            });
            await(blocked);
            app = busy(apps, b -> b.pool(pool));
            Future<Integer> count = app.inbox().call(World::entityCount);
            app.update();
            app.update();
            assertThat(resultOf(count)).isEqualTo(1_000);
            app.close();
            assertThat(visits).hasValue(8_000);
            assertThat(threads).containsExactly(Thread.currentThread());
            assertThat(pool.isShutdown()).isFalse();
        } finally {
            released.countDown();
            pool.shutdown();
        }
    }

    @EachThreadCount
    void theDriverFinishesAloneOnceThePoolIsShutDown(Apps apps) {
        ForkJoinPool pool = new ForkJoinPool(2);
        app = busy(apps, b -> b.pool(pool));
        app.update();
        pool.shutdownNow();
        app.update();
        app.update();
        assertThat(visits).hasValue(12_000);
    }

    @Test
    void oneThreadStartsNoOther() {
        AtomicInteger started = new AtomicInteger();
        // A new thread takes its inherited values on the thread that creates it.
        ThreadLocal<Boolean> spy = new InheritableThreadLocal<>() {
            @Override
            protected Boolean childValue(Boolean parent) {
                started.incrementAndGet();
                return parent;
            }
        };
        ForkJoinPool pool = new ForkJoinPool(2);
        spy.set(true);
        try (Apps apps = new Apps(1)) {
            busy(apps, b -> {}).update();
            busy(apps, b -> b.pool(pool)).update();
            assertThat(pool.getPoolSize()).isZero();
        } finally {
            spy.remove();
            pool.shutdown();
        }
        assertThat(started).hasValue(0);
        assertThat(threads).containsExactly(Thread.currentThread());
    }
}
