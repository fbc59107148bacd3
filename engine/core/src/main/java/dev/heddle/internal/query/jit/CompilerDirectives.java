package dev.heddle.internal.query.jit;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;
import javax.management.JMException;
import javax.management.ObjectName;

/** The JVM's stack of compiler directives. It is a class apart, since loading it fails where there is no JMX. */
final class CompilerDirectives {
    private CompilerDirectives() {}

    /** Adds one, through the diagnostic command, which reads it from a file. */
    static void add(String directive) throws IOException, JMException {
        // Files.createTempFile would start SecureRandom, which takes longer than all the rest.
        Path file = Path.of(
                System.getProperty("java.io.tmpdir"),
                "heddle-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".json");
        Files.writeString(file, directive, StandardOpenOption.CREATE_NEW);
        try {
            Object answer = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {"\"" + file + "\""}},
                            new String[] {String[].class.getName()});
            if (!String.valueOf(answer).startsWith("1 compiler directives added")) {
                throw new JMException(String.valueOf(answer));
            }
        } finally {
            Files.delete(file);
        }
    }
}
