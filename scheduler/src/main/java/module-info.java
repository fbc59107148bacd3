/** Job graphs and parallel loops on a {@code ForkJoinPool}. Only Heddle's core may use it, so it can change freely. */
@SuppressWarnings("module") // The core is compiled after this module.
module dev.heddle.scheduler {
    requires static transitive org.jspecify;

    exports dev.heddle.scheduler to
            dev.heddle.core;
}
