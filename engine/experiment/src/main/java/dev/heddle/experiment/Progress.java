package dev.heddle.experiment;

import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A sweep's progress bar, with notes above it. Any thread may use it. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 79;

    private final PrintWriter out;
    private final ProgressBar bar;

    Progress(PrintWriter out, int done, int total) {
        this.out = out;
        if (done > 0) {
            note("Resuming: " + done + " of " + total + " runs are finished already.");
        }
        // The library's own consumer loads native code to ask for the terminal's width, of which JDK 25 warns.
        bar = new ProgressBarBuilder()
                .setTaskName("Runs")
                .setStyle(ProgressBarStyle.ASCII)
                .setInitialMax(total)
                .startsFrom(done, Duration.ZERO)
                .setConsumer(new DelegatingProgressBarConsumer(line -> print("\r" + line), WIDTH))
                .build();
    }

    private void print(String text) {
        out.print(text);
        out.flush();
    }

    void note(String text) {
        print(String.format("\r%-" + WIDTH + "s%n", text));
    }

    void step() {
        bar.step();
    }

    @Override
    public void close() {
        bar.close();
        print(System.lineSeparator());
    }
}
