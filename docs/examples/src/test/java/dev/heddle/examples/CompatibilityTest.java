package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.tree.ClassNode;

/** Compares today's API with each release's, which a folder under {@code releases} holds. It needs no git history. */
class CompatibilityTest {
    private static final Path RELEASES = Path.of("releases");

    static List<Path> releases() throws IOException {
        try (Stream<Path> folders = Files.list(RELEASES)) {
            return folders.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void programsWrittenAgainstAReleaseKeepWorking(Path release) throws IOException {
        assertThat(ApiBreaks.between(ApiStubs.readFrom(release), ApiStubs.of(Path.of("../.."))))
                .as("Breaks of the API of %s. Put back what it had, and add what is new beside it.", release)
                .isEmpty();
    }

    /** The files that this leaves in {@code target/release} are the ones that a new release adds. */
    @Test
    void todaysStubsReadBackUnchanged() throws IOException {
        Path folder = Path.of("target/release");
        ApiStubs today = ApiStubs.of(Path.of("../.."));
        today.writeTo(folder);
        ApiStubs read = ApiStubs.readFrom(folder);
        assertThat(read.classes()).containsOnlyKeys(today.classes().keySet());
        assertThat(read.mayGain()).isEqualTo(today.mayGain());
        assertThat(ApiBreaks.between(read, today)).isEmpty();
    }

    @Nested
    class PlantedChanges {
        private final Path release = RELEASES.resolve("e7dca7d");
        private ApiStubs changed;

        @BeforeEach
        void read() throws IOException {
            changed = ApiStubs.readFrom(release);
        }

        private ClassNode type(String name) {
            return changed.classes().get("dev.heddle." + name);
        }

        private List<String> breaks() throws IOException {
            return ApiBreaks.between(ApiStubs.readFrom(release), changed);
        }

        @Test
        void aRemovedMethodBreaks() throws IOException {
            type("World").methods.removeIf(method -> method.name.equals("trim"));
            assertThat(breaks()).containsExactly("dev.heddle.World.trim: METHOD_REMOVED");
        }

        @Test
        void aTypeThatIsNoLongerExportedBreaks() throws IOException {
            changed.classes().remove("dev.heddle.app.Conditions");
            assertThat(breaks()).containsExactly("dev.heddle.app.Conditions is no longer exported");
        }

        @Test
        void aNarrowerTypeArgumentBreaks() throws IOException {
            type("MessageReader").methods.stream()
                    .filter(method -> method.name.equals("forEach"))
                    .forEach(method -> method.signature = method.signature.replace("<-", "<"));
            assertThat(breaks()).singleElement().asString().contains("MessageReader.forEach", "generic signature");
        }

        @Test
        void aRecordThatLosesItsImplicitConstructorBreaksThoughItMayGainComponents() throws IOException {
            ClassNode overrun = type("app.ServerLoop$Overrun");
            overrun.visitRecordComponent("count", "I", null);
            assertThat(breaks()).isEmpty();
            overrun.methods.stream()
                    .filter(method -> method.name.equals("<init>"))
                    .forEach(constructor -> constructor.desc = constructor.desc.replace(")", "I)"));
            assertThat(breaks()).containsExactly("dev.heddle.app.ServerLoop$Overrun constructor: CONSTRUCTOR_REMOVED");
        }

        @Test
        void anyOtherRecordBreaksIfItsComponentsAreSwappedOrJoinedByAnother() throws IOException {
            Collections.swap(type("host.transform.Vec3").recordComponents, 0, 1);
            type("hierarchy.Parent").visitRecordComponent("slot", "I", null);
            assertThat(breaks())
                    .containsExactlyInAnyOrder(
                            "dev.heddle.host.transform.Vec3 had the parts [x, y, z], and now has [y, x, z]",
                            "dev.heddle.hierarchy.Parent had the parts [entity], and now has [entity, slot]");
        }

        @Test
        void aNewAbstractMethodBreaksOnlyAnInterfaceThatUsersImplement() throws IOException {
            for (String name : List.of("Read", "MessageWriter", "profile.Plan$Edge", "SystemFactory")) {
                type(name).visitMethod(ACC_PUBLIC | ACC_ABSTRACT, "extra", "()V", null, null);
            }
            assertThat(breaks()).containsExactly("dev.heddle.SystemFactory.extra: METHOD_ADDED_TO_INTERFACE");
        }

        @Test
        void anAbstractMethodFromANewSuperinterfaceBreaks() throws IOException {
            type("SystemFactory").interfaces.add("java/lang/Runnable");
            assertThat(breaks()).singleElement().asString().contains("SystemFactory", "METHOD_ABSTRACT_ADDED");
        }

        @Test
        void sealingAnInterfaceThatUsersImplementBreaks() throws IOException {
            type("Condition").visitPermittedSubclass("dev/heddle/Always");
            assertThat(breaks()).singleElement().asString().contains("Condition", "Always");
        }

        @Test
        void aConstantWithAnotherValueBreaks() throws IOException {
            type("state.States").fields.get(0).value = "other";
            assertThat(breaks()).singleElement().asString().contains("TRANSITIONS", "heddle.state.transitions");
        }

        @Test
        void defaultMethodsMethodsOfClassesAndPromisedConstantsMayBeAdded() throws IOException {
            type("app.Plugin").visitMethod(ACC_PUBLIC, "extra", "()V", null, null);
            type("app.App").visitMethod(ACC_PUBLIC, "extra", "()V", null, null);
            type("SendResult")
                    .visitField(ACC_PUBLIC | ACC_STATIC | ACC_ENUM, "LATE", "Ldev/heddle/SendResult;", null, null);
            assertThat(breaks()).isEmpty();
        }
    }
}
