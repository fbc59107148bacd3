package dev.heddle.examples;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Reads the exported types and members from the libraries' sources. */
final class ExportedApi {
    /** An overriding method has the comment "inherited", unless it has one of its own. */
    record Item(String signature, String comment) {}

    record Type(String binaryName, Item self, List<Item> members) {}

    private final Trees trees;
    private final List<Type> types = new ArrayList<>();

    private ExportedApi(Trees trees) {
        this.trees = trees;
    }

    /** The types of all libraries in a checkout. */
    static List<Type> of(Path checkout) throws IOException {
        List<Type> types = new ArrayList<>();
        for (String library : List.of(
                "core",
                "testkit",
                "host",
                "host-contract",
                "space",
                "experiment",
                "replication",
                "cluster",
                "inspector")) {
            types.addAll(ofModule(
                    checkout.resolve("engine/" + library + "/src/main/java"),
                    "dev.heddle." + library.replace('-', '.')));
        }
        return types;
    }

    /** The single contracts are tests, whose helpers are no API. */
    private static boolean isPromised(Path file) {
        return !file.getParent().endsWith("contract")
                || file.endsWith("Rig.java")
                || file.endsWith("HostContracts.java");
    }

    private static List<Type> ofModule(Path sources, String name) throws IOException {
        List<Path> files = new ArrayList<>();
        Path descriptor = sources.resolve("module-info.java");
        // A library with no descriptor offers the package of its name.
        for (String line : Files.exists(descriptor) ? Files.readAllLines(descriptor) : List.of("exports " + name)) {
            if (line.strip().startsWith("exports ")) {
                try (Stream<Path> listed = Files.list(
                        sources.resolve(line.replaceAll("exports|[ ;]", "").replace('.', '/')))) {
                    listed.filter(Files::isRegularFile)
                            .filter(ExportedApi::isPromised)
                            .sorted(Comparator.comparing(Path::toString))
                            .forEach(files::add);
                }
            }
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, manager, null, null, null, manager.getJavaFileObjectsFromPaths(files));
            ExportedApi api = new ExportedApi(Trees.instance(task));
            for (CompilationUnitTree unit : task.parse()) {
                unit.getTypeDecls()
                        .forEach(type ->
                                api.visit(new TreePath(new TreePath(unit), type), unit.getPackageName() + ".", false));
            }
            return api.types;
        }
    }

    private void visit(TreePath path, String prefix, boolean inInterface) {
        if (!(path.getLeaf() instanceof ClassTree type) || !isVisible(type.getModifiers(), inInterface)) {
            return;
        }
        String name = prefix + type.getSimpleName();
        boolean isInterface = type.getKind() == Tree.Kind.INTERFACE;
        List<Item> members = new ArrayList<>();
        String comment = trees.getDocComment(path);
        types.add(new Type(
                name,
                new Item(
                        type.getKind().name().toLowerCase(Locale.ROOT) + " " + name.replace('$', '.')
                                + listed("<", type.getTypeParameters().stream(), ">")
                                + listed(" extends ", Stream.ofNullable(type.getExtendsClause()), "")
                                + listed(
                                        isInterface ? " extends " : " implements ",
                                        type.getImplementsClause().stream(),
                                        ""),
                        comment),
                members));
        for (Tree member : type.getMembers()) {
            TreePath inner = new TreePath(path, member);
            if (member instanceof MethodTree method && isVisible(method.getModifiers(), isInterface)) {
                boolean inherits = trees.getDocComment(inner) == null
                        && method.getModifiers().toString().contains("@Override");
                members.add(new Item(signatureOf(method), inherits ? "inherited" : trees.getDocComment(inner)));
            } else if (member instanceof VariableTree field && isVisible(field.getModifiers(), isInterface)) {
                members.add(new Item(
                        field.getType() + " " + field.getName()
                                + (field.getInitializer() instanceof LiteralTree value ? " = " + value : ""),
                        trees.getDocComment(inner)));
            } else if (member instanceof VariableTree field
                    && type.getKind() == Tree.Kind.RECORD
                    && !field.getModifiers().getFlags().contains(Modifier.STATIC)) {
                members.add(new Item(
                        nullness(field.getModifiers()) + field.getType() + " " + field.getName() + "()",
                        comment != null && comment.contains("@param " + field.getName()) ? comment : null));
            }
            visit(inner, name + "$", isInterface);
        }
        if (type.getKind() == Tree.Kind.RECORD) {
            String canonical = "new("
                    + type.getMembers().stream()
                            .filter(member -> member instanceof VariableTree field
                                    && !field.getModifiers().getFlags().contains(Modifier.STATIC))
                            .map(member -> (VariableTree) member)
                            .map(field -> nullness(field.getModifiers()) + field.getType())
                            .collect(Collectors.joining(", "))
                    + ")";
            if (members.stream().noneMatch(member -> member.signature().equals(canonical))) {
                members.add(new Item(canonical, "implicit"));
            }
        }
    }

    private static String signatureOf(MethodTree method) {
        Set<Modifier> flags = method.getModifiers().getFlags();
        return (flags.contains(Modifier.STATIC) ? "static " : flags.contains(Modifier.DEFAULT) ? "default " : "")
                + listed("<", method.getTypeParameters().stream(), "> ")
                + (method.getReturnType() == null
                        ? "new"
                        : nullness(method.getModifiers()) + method.getReturnType() + " " + method.getName())
                + "("
                + listed(
                                "",
                                method.getParameters().stream()
                                        .map(parameter -> nullness(parameter.getModifiers())
                                                + parameter.getType()
                                                + (parameter.toString().contains("...") ? "..." : "")),
                                "")
                        .replace("[]...", "...")
                + ")" + listed(" throws ", method.getThrows().stream(), "");
    }

    private static String nullness(ModifiersTree modifiers) {
        return modifiers.toString().contains("@Nullable") ? "@Nullable " : "";
    }

    private static String listed(String before, Stream<?> items, String after) {
        String text = items.map(Object::toString).collect(Collectors.joining(", "));
        return text.isEmpty() ? "" : before + text + after;
    }

    private static boolean isVisible(ModifiersTree modifiers, boolean inInterface) {
        return modifiers.getFlags().contains(Modifier.PUBLIC)
                || modifiers.getFlags().contains(Modifier.PROTECTED)
                || (inInterface && !modifiers.getFlags().contains(Modifier.PRIVATE));
    }
}
