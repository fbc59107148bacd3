package dev.heddle.internal.query.jit;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import javax.management.JMException;
import javax.management.ObjectName;

/** The JVM's stack of compiler directives. It is a class apart, since loading it fails where there is no JMX. */
final class CompilerDirectives {
    private CompilerDirectives() {}

    /** Adds some, through the diagnostic command, which reads them from a file. */
    static void add(String directives) throws IOException, JMException {
        // Files.createTempFile would start SecureRandom, which takes longer than all the rest.
        Path file = Path.of(
                System.getProperty("java.io.tmpdir"),
                "heddle-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".json");
        Files.writeString(file, directives, StandardOpenOption.CREATE_NEW);
        try {
            String answer = run("compilerDirectivesAdd", "\"" + file + "\"");
            if (!answer.contains(" compiler directives added")) {
                throw new JMException(answer);
            }
        } finally {
            Files.delete(file);
        }
    }

    /** The methods that each directive applies to, as the JVM prints them, from the top of the stack down. */
    static List<String> matches() throws JMException {
        return run("compilerDirectivesPrint")
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("matching:"))
                .toList();
    }

    private static String run(String command, String... arguments) throws JMException {
        boolean none = arguments.length == 0;
        return String.valueOf(ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        command,
                        none ? null : new Object[] {arguments},
                        none ? null : new String[] {String[].class.getName()}));
    }
}
