package dev.heddle.bench.simulate;

import java.io.PrintWriter;

/** One run's progress bar. It only appends to its line, so it looks the same on a terminal, in a pipe and in a log. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 40;

    private final PrintWriter out;
    private final int frames;
    private int drawn;

    Progress(PrintWriter out, String label, int frames) {
        this.out = out;
        this.frames = frames;
        out.printf("%-24s [", label);
        out.flush();
    }

    void framesDone(int done) {
        int due = (int) ((long) done * WIDTH / frames);
        if (due > drawn) {
            out.print("#".repeat(due - drawn));
            out.flush();
            drawn = due;
        }
    }

    /** Ends the line even if the run failed, so that the error starts on its own. */
    @Override
    public void close() {
        out.println(" ".repeat(WIDTH - drawn) + "]");
        out.flush();
    }
}
