package dev.heddle.bench.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the figures were measured. */
public final class Machine {
    private Machine() {}

    public static String describe() {
        int cores = Runtime.getRuntime().availableProcessors();
        return "JDK " + Runtime.version() + " (" + System.getProperty("java.vendor") + "), " + processor() + ", "
                + cores + (cores == 1 ? " core" : " cores");
    }

    /** The model where Linux tells it, and otherwise the architecture. */
    private static String processor() {
        String architecture = System.getProperty("os.arch");
        try {
            return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                    .filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException notLinux) {
            return architecture;
        }
    }
}
