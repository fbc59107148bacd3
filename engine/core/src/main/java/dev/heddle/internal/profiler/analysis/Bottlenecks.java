package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.text.Words;
import dev.heddle.profile.Bottleneck;
import dev.heddle.profile.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Ranks what holds a frame back. Each is judged alike: by the predicted frame if the same work could be done in
 * parallel, never by the frame without that work.
 */
public final class Bottlenecks {
    private static final double LEAST_SAVING = 0.01;
    private static final int MOST_LISTED = 10;

    /** Less than this between the stages is the engine's and the profiler's own, about which a user can do nothing. */
    private static final double LEAST_REST_NANOS = 100_000;

    private final Measurements measurements;
    private final int cores;
    private final double frameNanos;
    private final List<Finding> found = new ArrayList<>();

    private Bottlenecks(Measurements measurements, int cores) {
        this.measurements = measurements;
        this.cores = cores;
        frameNanos = measurements.predictedNanos(cores);
    }

    public static List<Bottleneck> of(Measurements measurements, int cores) {
        return new Bottlenecks(measurements, cores).find();
    }

    private List<Bottleneck> find() {
        if (measurements.frames().runs() == 0) {
            return List.of();
        }
        for (StageModel stage : measurements.stages()) {
            StageWhatIf trial = new StageWhatIf(measurements, stage, cores, frameNanos);
            if (trial.saving(stage.predictedNanos(1) / cores) >= LEAST_SAVING) {
                addSystems(trial);
            }
            if (stage.figures().commands() > 0) {
                addFlush(trial);
            }
        }
        if (measurements.inbox().delivered() > 0) {
            addSerial(
                    "The inbox's drain delivers " + aFrame(measurements.inbox().delivered(), "send") + ", and",
                    measurements.drains().total().toNanos() - measurements.drainInLoops(),
                    "Let observers only note what arrived, and do the work in a system. Send fewer, larger events.",
                    List.of());
        }
        long rest = measurements.otherNanos() - measurements.otherInLoops();
        if (measurements.perFrame((double) rest) >= LEAST_REST_NANOS) {
            addSerial(
                    "Work between the stages, such as afterEachStage listeners and the engine's own,",
                    rest,
                    "If the app has such a listener, move its work into a system.",
                    List.of());
        }
        return found.stream()
                .filter(finding -> finding.saving() >= LEAST_SAVING)
                .sorted(Comparator.comparingDouble(finding -> -finding.saving()))
                .limit(MOST_LISTED)
                .map(Bottleneck.class::cast)
                .toList();
    }

    private void addSystems(StageWhatIf trial) {
        SerialWorkFindings serialWork = new SerialWorkFindings(trial);
        List<Finding> inStage = new ArrayList<>(new WaitFindings(trial).find());
        inStage.addAll(serialWork.ofSingleSystems());
        serialWork.ofCheapSystems().ifPresent(inStage::add);
        double explained = inStage.stream()
                .mapToDouble(Finding::saving)
                .filter(saving -> saving >= LEAST_SAVING)
                .sum();
        Finding all = serialWork.ofAllSystems();
        if (all.systems().size() > 1 && all.saving() > 2 * explained) {
            inStage.add(all);
        }
        found.addAll(inStage);
    }

    private void addFlush(StageWhatIf trial) {
        Figures stage = trial.stage.figures();
        List<String> systems = trial.stage.recorders();
        addSerial(
                "The flush of " + trial.name() + " applies " + aFrame(stage.commands(), "command") + ", from "
                        + Words.quoteSome(systems) + ", and",
                trial.stage.flush().nanos() - trial.stage.flush().inLoops(),
                FlushAdvice.forAll(trial.stage),
                systems);
    }

    private void addSerial(String subject, long nanos, String advice, List<String> systems) {
        found.add(new Finding(
                subject + " takes " + measurements.aFrame((double) nanos) + " on one thread.",
                "As parallel work",
                advice,
                nanos * (1 - 1.0 / cores) / frameNanos,
                systems));
    }

    private String aFrame(long count, String noun) {
        return Words.count(measurements.perFrame((double) count), noun) + " a frame";
    }
}
