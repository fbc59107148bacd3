package dev.heddle.scheduler;

/** Runs three tasks on three threads, the caller's among them, and returns when all have ended. */
final class AllAtOnce {
    private AllAtOnce() {}

    static void run(Runnable here, Runnable second, Runnable third) {
        Throwable[] thrown = new Throwable[2];
        Thread[] threads = {start(second, thrown, 0), start(third, thrown, 1)};
        here.run();
        for (int index = 0; index < threads.length; index++) {
            try {
                threads[index].join();
            } catch (InterruptedException unexpected) {
                throw new AssertionError(unexpected);
            }
            if (thrown[index] != null) {
                throw new AssertionError(thrown[index]);
            }
        }
    }

    private static Thread start(Runnable task, Throwable[] thrown, int index) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (RuntimeException | AssertionError failure) {
                thrown[index] = failure;
            }
        });
        thread.start();
        return thread;
    }
}
