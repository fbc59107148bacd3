package dev.heddle.bench;

import dev.heddle.bench.ecosystem.Population;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The outcome of one workload at each thread count. The first run is the baseline. */
record Report(Workload workload, int cores, List<Measurement> runs) {
    private static final double NANOS_PER_MILLI = 1e6;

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
        out.printf("%7s %10s %9s %9s %9s  %s%n", "threads", "frames/s", "p50 ms", "p99 ms", "speed-up", "checksum");
        runs.forEach(run -> printRun(out, run));
        out.printf("%n%-9s %11s %11s %11s %11s %11s%n", "", "at start", "born", "immigrated", "died", "at end");
        printPopulation(out, "prey", baseline().census().prey());
        printPopulation(out, "predators", baseline().census().predators());
        out.printf("%n%s%n", verdict());
        out.flush();
    }

    private void printRun(PrintWriter out, Measurement run) {
        out.printf(
                Locale.ROOT,
                "%7d %,10.1f %9.3f %9.3f %8.2fx  %016x%s%s%n",
                run.threads(),
                run.framesPerSecond(),
                run.p50Nanos() / NANOS_PER_MILLI,
                run.p99Nanos() / NANOS_PER_MILLI,
                run.framesPerSecond() / baseline().framesPerSecond(),
                run.checksum(),
                matchesBaseline(run) ? "" : "  DIFFERS",
                run.threads() > cores ? "  (more threads than cores)" : "");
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
