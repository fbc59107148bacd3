package dev.heddle.examples;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * The exported classes of one version, without their code and their hidden members.
 *
 * @param classes the stubs by their binary names
 * @param mayGain the types whose Javadoc says that they may gain methods, constants, components or subtypes
 */
record ApiStubs(SortedMap<String, ClassNode> classes, List<String> mayGain) {
    private static final String JAR = "stubs.jar";
    private static final String MAY_GAIN = "may-gain.txt";

    /** Stubs of the classes on the class path, which must have been built from this checkout. */
    static ApiStubs of(Path checkout) throws IOException {
        ApiStubs stubs = new ApiStubs(new TreeMap<>(), new ArrayList<>());
        for (ExportedApi.Type type : ExportedApi.of(checkout)) {
            String file = "/" + type.binaryName().replace('.', '/') + ".class";
            try (InputStream in = ApiStubs.class.getResourceAsStream(file)) {
                stubs.add(in);
            }
            if (String.valueOf(type.self().comment()).matches("(?s).*may\\s+gain.*")) {
                stubs.mayGain.add(type.binaryName());
            }
        }
        return stubs;
    }

    static ApiStubs readFrom(Path folder) throws IOException {
        ApiStubs stubs = new ApiStubs(new TreeMap<>(), Files.readAllLines(folder.resolve(MAY_GAIN)));
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(folder.resolve(JAR)))) {
            while (in.getNextEntry() != null) {
                stubs.add(in);
            }
        }
        return stubs;
    }

    private void add(InputStream classFile) throws IOException {
        ClassNode stub = new ClassNode();
        new ClassReader(classFile.readAllBytes()).accept(stub, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        stub.fields.removeIf(field -> (field.access & (ACC_PUBLIC | ACC_PROTECTED)) == 0);
        stub.methods.removeIf(method -> (method.access & (ACC_PUBLIC | ACC_PROTECTED)) == 0);
        classes.put(stub.name.replace('/', '.'), stub);
    }

    void writeTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.write(folder.resolve(JAR), toJar());
        Files.write(folder.resolve(MAY_GAIN), mayGain);
    }

    byte[] toJar() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            for (ClassNode stub : classes.values()) {
                ZipEntry entry = new ZipEntry(stub.name + ".class");
                // With a fixed time, anyone can make the same jar again from the release.
                entry.setTimeLocal(LocalDateTime.of(2026, 1, 1, 0, 0));
                jar.putNextEntry(entry);
                ClassWriter writer = new ClassWriter(0);
                stub.accept(writer);
                jar.write(writer.toByteArray());
            }
        }
        return bytes.toByteArray();
    }
}
