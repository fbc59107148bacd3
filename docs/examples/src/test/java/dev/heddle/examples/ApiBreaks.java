package dev.heddle.examples;

import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_ENUM;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.cmp.JarArchiveComparatorOptions.ClassPathMode;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the changes that would break a program that was written against a release, when it is compiled or run. */
final class ApiBreaks {
    /** These break only a program that implements the interface. */
    private static final Set<JApiCompatibilityChangeType> NEW_METHOD =
            Set.of(METHOD_ADDED_TO_INTERFACE, METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

    private final String type;
    private final boolean mayGain;
    private final List<String> breaks;

    private ApiBreaks(String type, boolean mayGain, List<String> breaks) {
        this.type = type;
        this.mayGain = mayGain;
        this.breaks = breaks;
    }

    /** A line for each break. What a type may gain is what the release promised, whatever its Javadoc says today. */
    static List<String> between(ApiStubs released, ApiStubs today) throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setClassPathMode(ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        List<String> breaks = new ArrayList<>();
        for (JApiClass compared : new JarArchiveComparator(options).compare(archiveOf(released), archiveOf(today))) {
            String name = compared.getFullyQualifiedName();
            ClassNode before = released.classes().get(name);
            ClassNode after = today.classes().get(name);
            if (before != null && after == null) {
                breaks.add(name + " is no longer exported");
            } else if (before != null) {
                ApiBreaks check = new ApiBreaks(name, released.mayGain().contains(name), breaks);
                check.signatures(compared);
                check.parts(partsOf(before), partsOf(after));
                check.constants(before, after);
                check.generics(before, after);
            }
        }
        return breaks;
    }

    private static JApiCmpArchive archiveOf(ApiStubs stubs) throws IOException {
        return new JApiCmpArchive(stubs.toJar(), "0", "stubs.jar");
    }

    private void signatures(JApiClass compared) {
        report("", compared);
        report(" superclass", compared.getSuperclass());
        compared.getInterfaces().forEach(each -> report(" as " + each.getFullyQualifiedName(), each));
        compared.getConstructors().forEach(each -> report(" constructor", each));
        compared.getMethods().forEach(each -> report("." + each.getName(), each));
        compared.getFields().forEach(each -> report("." + each.getName(), each));
    }

    private void report(String member, JApiCompatibility compared) {
        for (JApiCompatibilityChange change : compared.getCompatibilityChanges()) {
            boolean harmless = change.isBinaryCompatible() && change.isSourceCompatible();
            if (!harmless && !(mayGain && NEW_METHOD.contains(change.getType()))) {
                breaks.add(type + member + ": " + change.getType());
            }
        }
    }

    /** What a record pattern or an exhaustive switch relies on. japicmp does not look at these. */
    private static List<String> partsOf(ClassNode stub) {
        List<String> parts = new ArrayList<>();
        if (stub.recordComponents != null) {
            stub.recordComponents.forEach(component -> parts.add(component.name));
        }
        if ((stub.access & ACC_ENUM) != 0) {
            stub.fields.stream()
                    .filter(field -> (field.access & ACC_ENUM) != 0)
                    .forEach(field -> parts.add(field.name));
        } else if (stub.permittedSubclasses != null) {
            stub.permittedSubclasses.stream().sorted().forEach(parts::add);
        }
        return parts;
    }

    private void parts(List<String> before, List<String> after) {
        if (!before.equals(mayGain ? after.stream().filter(before::contains).toList() : after)) {
            breaks.add(type + " had the parts " + before + ", and now has " + after);
        }
    }

    /** japicmp overlooks a wildcard that comes or goes, so a method must keep its generic signature to the letter. */
    private void generics(ClassNode before, ClassNode after) {
        for (MethodNode old : before.methods) {
            if (after.methods.stream()
                    .anyMatch(now -> now.name.equals(old.name)
                            && now.desc.equals(old.desc)
                            && !Objects.equals(now.signature, old.signature))) {
                breaks.add(type + "." + old.name + " no longer has the generic signature " + old.signature);
            }
        }
    }

    /**
     * The compiler copies a constant into each program, so a program that is not compiled again keeps the old value.
     */
    private void constants(ClassNode before, ClassNode after) {
        for (FieldNode old : before.fields) {
            if (old.value != null
                    && after.fields.stream()
                            .anyMatch(now -> now.name.equals(old.name) && !old.value.equals(now.value))) {
                breaks.add(type + "." + old.name + " is no longer the constant " + old.value);
            }
        }
    }
}
