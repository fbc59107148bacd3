package dev.heddle.internal.profiler.report;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import dev.heddle.internal.plan.AppPlan;
import dev.heddle.internal.plan.Node;
import dev.heddle.internal.profiler.analysis.Bottlenecks;
import dev.heddle.internal.profiler.analysis.LargestCosts;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.analysis.StageModel;
import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Bottleneck;
import dev.heddle.profile.Figures;
import dev.heddle.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The one implementation of {@link Profile}. */
public record AppProfile(AppPlan plan, Measurements measured) implements Profile {
    @Override
    public Figures frames() {
        return measured.frames();
    }

    @Override
    public Figures stage(Stage stage) {
        return modelOf(stage).figures();
    }

    @Override
    public Figures system(String name) {
        requireNonNull(name, "The name is null.");
        return systems()
                .filter(system -> system.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The app has no system named " + Words.quote(name) + "."
                        + Names.suggestion(name, systems().map(Figures::name).toList())
                        + " The figures of observers are in observers()."));
    }

    private Stream<Figures> systems() {
        return frames().parts().stream().flatMap(stage -> stage.parts().stream());
    }

    @Override
    public List<Figures> observers() {
        return measured.observers();
    }

    @Override
    public List<Bottleneck> largestCosts() {
        return LargestCosts.of(measured);
    }

    @Override
    public boolean isDirectiveInForce() {
        return measured.conditions().directive() == Subject.Directive.IN_FORCE;
    }

    @Override
    public String directiveStatus() {
        return measured.conditions().directiveInWords();
    }

    @Override
    public Figures drains() {
        return measured.drains();
    }

    @Override
    public int maxInboxDepth() {
        return measured.inbox().maxDepth();
    }

    @Override
    public long inboxRefusals() {
        return measured.inbox().refusals();
    }

    @Override
    public List<Double> utilisation() {
        return measured.utilisation();
    }

    @Override
    public List<String> criticalPath(Stage stage) {
        return modelOf(stage).criticalPath().stream().map(Node::name).toList();
    }

    @Override
    public double predictedSpeedUp(int cores) {
        return measured.predictedSpeedUp(requireSome(cores));
    }

    @Override
    public List<Bottleneck> bottlenecks(int cores) {
        return Bottlenecks.of(measured, requireSome(cores));
    }

    @Override
    public String toText() {
        return ProfileText.of(measured);
    }

    @Override
    public void writeReport(Path file) throws IOException {
        Files.writeString(file, toHtml());
    }

    @Override
    public String toHtml() {
        return HtmlReport.of(measured);
    }

    @Override
    public void writeTrace(Path file) throws IOException {
        Files.writeString(file, ChromeTrace.of(measured));
    }

    @Override
    public String toString() {
        return toText();
    }

    private StageModel modelOf(Stage stage) {
        return measured.stages().get(plan.indexOf(stage));
    }

    private static int requireSome(int cores) {
        if (cores < 1) {
            throw new IllegalArgumentException("The number of cores is " + cores + "; give 1 or more.");
        }
        return cores;
    }
}
