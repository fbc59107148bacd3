package dev.heddle.edges;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Systems;
import dev.heddle.support.Waits;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassLoadersTest {
    @EachThreadCount
    void classesOfOneNameFromTwoLoadersAreTwoComponentTypes(Apps apps) {
        World world = apps.emptyWorld();
        Object foreign = Isolating.newTwinType().apply(2);
        Entity both = world.spawn(new Twin(1), foreign);
        world.spawn(new Twin(3));
        assertThat(world.get(both, Twin.class)).isEqualTo(new Twin(1));
        assertThat((Object) world.get(both, foreign.getClass())).isEqualTo(foreign);
        Query query = world.query();
        Column<int[]> values = query.read(foreign.getClass()).column("value", int[].class);
        List<Integer> seen = new ArrayList<>();
        query.forEachBatch(batch ->
                IntStream.range(batch.start(), batch.end()).forEach(index -> seen.add(values.array(batch)[index])));
        assertThat(seen).containsExactly(2);
    }

    @EachThreadCount
    void everyThreadRunsSystemsUnderTheDriversContextLoader(Apps apps) {
        ClassLoader hosts = new Isolating();
        CountDownLatch together = new CountDownLatch(apps.threads());
        Map<Thread, ClassLoader> seen = new ConcurrentHashMap<>();
        App app = apps.build(builder -> IntStream.range(0, apps.threads())
                .forEach(index -> builder.addSystem(Stage.UPDATE, "look " + index, Systems.doing(() -> {
                    seen.put(Thread.currentThread(), Thread.currentThread().getContextClassLoader());
                    Waits.meet(together);
                }))));
        withContextLoader(hosts, app::update);
        assertThat(seen).hasSize(apps.threads());
        assertThat(seen.values()).containsOnly(hosts);
    }

    @Test
    void aClosedAppLetsItsLoaderBeCollected() throws Exception {
        WeakReference<ClassLoader> loader = runGuest();
        long start = System.nanoTime();
        // A helper may still be lingering, with the loader as its context.
        while (loader.get() != null && System.nanoTime() - start < TimeUnit.SECONDS.toNanos(30)) {
            ManagementFactory.getMemoryMXBean().gc();
        }
        assertThat(loader.get()).isNull();
    }

    private static WeakReference<ClassLoader> runGuest() throws Exception {
        ClassLoader loader = new Isolating(Guest.class, Twin.class);
        Callable<?> guest = (Callable<?>)
                loader.loadClass(Guest.class.getName()).getConstructor().newInstance();
        withContextLoader(
                loader,
                () -> assertThatCode(() -> assertThat(guest.call()).isEqualTo(1_000))
                        .doesNotThrowAnyException());
        return new WeakReference<>(loader);
    }

    private static void withContextLoader(ClassLoader loader, Runnable work) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            work.run();
        } finally {
            thread.setContextClassLoader(own);
        }
    }
}
