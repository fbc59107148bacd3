package dev.heddle.internal.profiler.meter;

import java.util.List;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/**
 * The events for JDK Flight Recorder, each of which begins as it is made. Their classes are loaded only once the
 * recorder is in use, so Heddle also runs where its module is missing.
 */
final class FlightEvents {
    private static final boolean HAS_MODULE =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    @Category("Heddle")
    @StackTrace(false)
    abstract static class InFrame extends Event {
        @Label("Frame")
        long frame;
    }

    @Name("dev.heddle.Frame")
    @Label("Frame")
    @Description("A frame, with whatever a host did between its driving calls")
    static final class Frame extends InFrame {
        @Label("Inbox Refusals")
        long inboxRefusals;

        Frame(long number) {
            frame = number;
            begin();
        }

        void finish(long refusals) {
            inboxRefusals = refusals;
            commit();
        }
    }

    @Name("dev.heddle.Drain")
    @Label("Drain")
    @Description("The delivery of what waited in the inbox")
    static final class Drain extends InFrame {
        @Label("Inbox Depth")
        int inboxDepth;

        Drain(long number) {
            frame = number;
            begin();
        }

        void finish(int depth) {
            inboxDepth = depth;
            commit();
        }
    }

    @Name("dev.heddle.Stage")
    @Label("Stage")
    @Description("A stage's systems and its flush")
    static final class OfStage extends InFrame {
        @Label("Stage")
        String stage;

        OfStage(long number, String stage) {
            frame = number;
            this.stage = stage;
            begin();
        }
    }

    @Name("dev.heddle.System")
    @Label("System")
    @Description("A run of a system, on the thread that ran it")
    static final class OfSystem extends InFrame {
        @Label("Stage")
        String stage;

        @Label("System")
        String system;

        @Label("Rows")
        long rows;

        OfSystem(long number, String stage, String system) {
            frame = number;
            this.stage = stage;
            this.system = system;
            begin();
        }

        void finish(long rowCount) {
            rows = rowCount;
            commit();
        }
    }

    @Name("dev.heddle.Flush")
    @Label("Flush")
    @Description("Applying one system's commands, with the observers that they set off")
    static final class Flush extends InFrame {
        @Label("System")
        String system;

        @Label("Commands")
        int commands;

        Flush(long number, String system, int commands) {
            frame = number;
            this.system = system;
            this.commands = commands;
            begin();
        }
    }

    private FlightEvents() {}

    /** Loads the classes, which the recorder then instruments. An event that is never committed leaves no trace. */
    static void load() {
        List.of(new Frame(0), new Drain(0), new OfStage(0, ""), new OfSystem(0, "", ""), new Flush(0, "", 0))
                .forEach(Event::end);
    }

    static boolean isRecorderInUse() {
        return HAS_MODULE && FlightRecorder.isInitialized();
    }
}
