package dev.heddle.bench.simulate;

import dev.heddle.bench.cli.Words;
import dev.heddle.bench.ecosystem.Population;
import dev.heddle.profile.Bottleneck;
import dev.heddle.profile.Profile;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/**
 * The outcome of one workload at each thread count. The first run is the baseline, and the featured one is explained.
 */
record Report(Workload workload, int cores, List<Measurement> runs, Measurement featured) {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final int BOTTLENECKS_SHOWN = 3;

    boolean checksumsMatch() {
        return runs.stream().allMatch(this::matchesBaseline);
    }

    void printTo(PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "%nEcosystem of %s, %s, seed %d; Java %d on %s%n%n",
                Words.count(workload.entities(), "animal"),
                Words.count(workload.frames(), "frame"),
                workload.seed(),
                Runtime.version().feature(),
                Words.count(cores, "core"));
        out.printf(
                "%7s %10s %9s %9s %9s%s  %s%n",
                "threads",
                "frames/s",
                "p50 ms",
                "p99 ms",
                "speed-up",
                baseline().profile() == null ? "" : " predicted",
                "checksum");
        runs.forEach(run -> printRun(out, run));
        Profile profile = featured.profile();
        if (profile != null) {
            printExplanation(out, profile);
        }
        out.printf("%n%-9s %11s %11s %11s %11s %11s%n", "", "at start", "born", "immigrated", "died", "at end");
        printPopulation(out, "prey", baseline().census().prey());
        printPopulation(out, "predators", baseline().census().predators());
        out.printf("%n%s%n", verdict());
        out.flush();
    }

    private void printRun(PrintWriter out, Measurement run) {
        out.printf(
                Locale.ROOT,
                "%7d %,10.1f %9.3f %9.3f %8.2fx%s  %016x%s%s%n",
                run.threads(),
                run.framesPerSecond(),
                run.p50Nanos() / NANOS_PER_MILLI,
                run.p99Nanos() / NANOS_PER_MILLI,
                run.framesPerSecond() / baseline().framesPerSecond(),
                prediction(run),
                run.checksum(),
                matchesBaseline(run) ? "" : "  DIFFERS",
                run.threads() > cores ? "  (more threads than cores)" : "");
    }

    /** Like the speed-up beside it, it is against the first run, which may itself have several threads. */
    private String prediction(Measurement run) {
        Profile first = baseline().profile();
        if (first == null) {
            return "";
        }
        double gain = first.predictedSpeedUp(run.threads())
                / first.predictedSpeedUp(baseline().threads());
        return String.format(Locale.ROOT, " %8.2fx", gain);
    }

    private void printExplanation(PrintWriter out, Profile profile) {
        out.printf("%nThe prediction is from the first run's profile, with a core for each thread.%n");
        // As in the report, which is from the same run.
        int explained = Math.max(2, featured.threads());
        List<Bottleneck> bottlenecks = profile.bottlenecks(explained);
        String onCores = " on " + Words.count(explained, "core");
        if (bottlenecks.isEmpty()) {
            out.printf("No one thing holds the frame back by 1%% or more%s.%n", onCores);
            return;
        }
        out.printf("What holds the frame back most%s:%n", onCores);
        for (int rank = 0; rank < Math.min(BOTTLENECKS_SHOWN, bottlenecks.size()); rank++) {
            out.printf(
                    Locale.ROOT, "  %d. %s%n", rank + 1, bottlenecks.get(rank).description());
        }
    }

    private static void printPopulation(PrintWriter out, String species, Population population) {
        out.printf(
                Locale.ROOT,
                "%-9s %,11d %,11d %,11d %,11d %,11d%n",
                species,
                population.founders(),
                population.births(),
                population.immigrants(),
                population.deaths(),
                population.alive());
    }

    private String verdict() {
        if (runs.size() == 1) {
            return "There was one run, so no checksums were compared.";
        }
        return checksumsMatch()
                ? "The checksums match: every run ended in the same world."
                : "FAILED: the checksums differ, so the runs were not deterministic.";
    }

    private boolean matchesBaseline(Measurement run) {
        return run.checksum() == baseline().checksum();
    }

    private Measurement baseline() {
        return runs.get(0);
    }
}
