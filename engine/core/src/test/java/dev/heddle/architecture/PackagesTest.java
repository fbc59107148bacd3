package dev.heddle.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.heddle.app.App;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final String ROOT = "dev.heddle";
    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(App.class.getProtectionDomain().getCodeSource().getLocation());

    /** What each package under the root uses. It may also use whatever those do, and the root. */
    private static final Map<String, List<String>> USES = Map.ofEntries(
            entry("time", List.of("internal.text")),
            entry("profile", List.of()),
            entry("scheduler", List.of()),
            entry("internal.text", List.of()),
            entry("internal.codegen", List.of()),
            entry("internal.types", List.of("internal.codegen", "time")),
            entry("internal.schema", List.of("internal.types")),
            entry("internal.schema.hash", List.of("internal.schema")),
            entry("internal.schema.frozen", List.of("internal.schema.hash")),
            entry("internal.schema.rules", List.of("internal.schema.frozen")),
            entry("internal.schema.copy", List.of("internal.schema.rules")),
            entry("internal.column", List.of("internal.schema")),
            entry("internal.storage", List.of("internal.column", "scheduler")),
            entry("internal.profiler.meter", List.of("profile", "scheduler")),
            entry("internal.command", List.of("internal.storage", "internal.profiler.meter")),
            entry("internal.relation", List.of("internal.storage")),
            entry("internal.delay", List.of("internal.command")),
            entry("internal.task", List.of("internal.command", "internal.schema.copy")),
            entry("internal.run", List.of("internal.command", "internal.relation", "internal.schema.hash")),
            entry("internal.query", List.of("internal.run")),
            entry("internal.query.jit", List.of("internal.message")),
            entry("internal.message", List.of("internal.query")),
            entry("internal.world", List.of("internal.query.jit", "internal.delay", "internal.task")),
            entry("internal.inbox", List.of("internal.command")),
            entry("internal.plan", List.of("profile", "scheduler", "internal.text")),
            entry("internal.system", List.of("internal.world", "internal.plan")),
            entry("internal.profiler.analysis", List.of("internal.profiler.meter", "internal.plan")),
            entry("internal.profiler.report", List.of("internal.profiler.analysis")),
            entry("internal.profiler", List.of("internal.profiler.report")),
            entry("internal.frame", List.of("internal.system", "internal.inbox", "internal.profiler")),
            entry("internal.loop", List.of("internal.frame")),
            entry("internal.persist.image", List.of("internal.frame", "internal.schema.copy")),
            entry("internal.persist", List.of("internal.persist.image")),
            entry("internal.persist.format", List.of("internal.persist.image")),
            entry("internal.persist.replay", List.of("internal.persist", "internal.persist.format")),
            entry("app", List.of("internal.loop", "internal.persist")),
            entry("state", List.of("app")),
            entry("hierarchy", List.of("app")),
            entry("prefab", List.of("hierarchy")),
            entry("inspect", List.of("app")),
            entry("snapshot", List.of("app", "internal.persist.replay")));

    private static Stream<String> reachableFrom(String name) {
        return Stream.concat(
                Stream.of(ROOT + "." + name), USES.get(name).stream().flatMap(PackagesTest::reachableFrom));
    }

    private static boolean isHidden(JavaClass type) {
        return type.getPackageName().startsWith(ROOT + ".internal")
                || type.getPackageName().startsWith(ROOT + ".scheduler");
    }

    private static boolean isVisible(Set<JavaModifier> modifiers) {
        return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
    }

    private static void assertUsesOnly(String user, Set<String> allowed) {
        assertThat(CORE.stream()
                        .filter(type -> type.getPackageName().equals(user))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(dependency -> {
                            String target = dependency
                                    .getTargetClass()
                                    .getBaseComponentType()
                                    .getPackageName();
                            return target.startsWith(ROOT + ".") && !allowed.contains(target);
                        }))
                .isEmpty();
    }

    @Test
    void everyPackageHasAPlace() {
        classes()
                .should()
                .resideInAnyPackage(
                        Stream.concat(Stream.of(ROOT), USES.keySet().stream().map(name -> ROOT + "." + name))
                                .toArray(String[]::new))
                .check(CORE);
    }

    @Test
    void packagesPointOneWay() {
        assertUsesOnly(ROOT, Set.of());
        USES.keySet()
                .forEach(name ->
                        assertUsesOnly(ROOT + "." + name, reachableFrom(name).collect(Collectors.toSet())));
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void exportedSignaturesNameNoInternalOrSchedulerType() {
        List<JavaClass> exported = CORE.stream()
                .filter(type -> !isHidden(type) && isVisible(type.getModifiers()))
                .toList();
        assertThat(exported)
                .isNotEmpty()
                .allSatisfy(type ->
                        assertThat(typesInSignaturesOf(type)).as(type.getName()).noneMatch(PackagesTest::isHidden));
    }

    private static Set<JavaClass> typesInSignaturesOf(JavaClass type) {
        Set<JavaClass> named = new HashSet<>(type.getAllClassesSelfIsAssignableTo());
        Stream.of(type.getSuperclass().stream(), type.getInterfaces().stream(), type.getTypeParameters().stream())
                .flatMap(types -> types)
                .forEach(each -> named.addAll(each.getAllInvolvedRawTypes()));
        for (JavaMember member : type.getMembers()) {
            if (isVisible(member.getModifiers())) {
                named.addAll(member.getAllInvolvedRawTypes());
            }
        }
        return named;
    }
}
