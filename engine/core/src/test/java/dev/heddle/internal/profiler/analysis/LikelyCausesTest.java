package dev.heddle.internal.profiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.internal.profiler.meter.CommandKinds;
import dev.heddle.internal.profiler.meter.FlushTime;
import dev.heddle.internal.profiler.meter.Span;
import dev.heddle.internal.profiler.meter.Subject.Directive;
import dev.heddle.internal.profiler.meter.Subject.Traits;
import dev.heddle.internal.profiler.meter.SystemRun;
import dev.heddle.internal.profiler.meter.Usage;
import dev.heddle.internal.profiler.meter.Work;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each test changes a few figures of a warm system on the fast path, which has 10,000 rows in each of 100 frames. */
class LikelyCausesTest {
    private static final int FRAMES = 100;

    private long rows = 1_000_000;
    private long bytesPerRow;
    private long commands;
    private CommandKinds kinds = CommandKinds.NONE;
    private Traits traits = new Traits(false, Map.of(), List.of("At"), List.of());
    private Directive directive = Directive.IN_FORCE;
    private int jdk = 25;
    private long firstFrame = 301;
    private boolean countsBytes = true;
    private boolean isObserver;

    private List<String> causes() {
        Tally tally = new Tally();
        Usage usage = new Usage(rows, 1_000_000, 1_000_000, bytesPerRow * rows);
        tally.count(new SystemRun(
                "move", 0, false, new Span(0, 0, 1), Work.NONE, usage, List.of(), commands, null, FlushTime.NONE));
        OwnCost cost = new OwnCost(tally.copy("move", countsBytes, List.of()), isObserver, usage, traits, kinds);
        return LikelyCauses.of(cost, new Conditions(directive, jdk, firstFrame, FRAMES)).stream()
                .map(cause -> cause.why() + ". " + cause.cure())
                .toList();
    }

    private void assertOnlyCause(String... words) {
        assertThat(causes()).singleElement().asString().contains(words);
    }

    @Test
    void nothingThatAllocatesIsBlamedWhereNothingIsAllocated() {
        jdk = 17;
        directive = Directive.SWITCHED_OFF;
        traits = new Traits(false, Map.of(), List.of("At"), List.of("At"));
        commands = rows;
        kinds = new CommandKinds(0, rows, rows);
        assertThat(causes()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"SWITCHED_OFF", "UNAVAILABLE", "DISPLACED"})
    void aMissingDirectiveIsNamedWithItsCureAlsoIfBytesAreNotCounted(Directive missing) {
        String cure = Map.of(
                        "SWITCHED_OFF", "Drop that property", "UNAVAILABLE", "jdk.management.jfr", "DISPLACED", "*.*")
                .getOrDefault(missing.name(), "none");
        directive = missing;
        bytesPerRow = 48;
        assertOnlyCause("without the compiler directive", cure);
        countsBytes = false;
        assertOnlyCause("without the compiler directive", cure);
    }

    @Test
    void theJdkIsBlamedOnlyIfItIsOldAndNestedRecordsOnlyIfThereAreAny() {
        bytesPerRow = 48;
        assertOnlyCause("its code keeps objects");
        jdk = 17;
        assertOnlyCause("JDK 17 allocates any record that is chosen in a branch", "JDK 25", "Read.column");
        traits = new Traits(false, Map.of(), List.of("At", "Hp"), List.of("At"));
        assertOnlyCause("the records nested in At, and");
        isObserver = true;
        assertOnlyCause("its code keeps objects");
    }

    @Test
    void commandsAreBlamedOnlyIfTheyHoldValuesAndAreEnoughForTheBytes() {
        bytesPerRow = 8;
        commands = rows / 10;
        assertOnlyCause("its code keeps objects");
        kinds = new CommandKinds(commands, 0, commands);
        jdk = 17;
        assertOnlyCause("commands box their values");
        commands = FRAMES;
        assertOnlyCause("JDK 17");
    }

    @Test
    void warmingUpIsBlamedInTheFirstFramesAndWhileAnAllocatingLoopHasSeenFewRows() {
        firstFrame = 1;
        assertOnlyCause("warming up", "reset()");
        firstFrame = 301;
        rows = 10_000;
        assertThat(causes()).isEmpty();
        bytesPerRow = 48;
        assertOnlyCause("warming up");
        firstFrame = 10_000;
        assertOnlyCause("its code keeps objects");
    }

    @Test
    void aComponentThatIsStoredByReferenceIsNamedWithItsReasonAsPlainText() {
        traits = new Traits(false, Map.of("Bag", "it is not\na record"), List.of(), List.of());
        assertOnlyCause("Bag", "it is not\\u000aa record", "split into columns");
    }

    @Test
    void directAccessIsBlamedOnlyForLoopsOrAllocations() {
        traits = new Traits(true, Map.of(), List.of(), List.of());
        assertOnlyCause("direct access", "system.world()");
        rows = 0;
        assertThat(causes()).isEmpty();
    }
}
