package dev.heddle.host.export;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.BindingPlugin;
import dev.heddle.host.internal.binding.Furnishing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plugin that fills components in from nodes. When an entity gets its {@link NodeRef}, it gets the components of
 * each {@link NodeType} that the node is of, unless it has them already. They are copied that once. An authored value
 * that does not fit is a warning, and the default stands.
 *
 * <p>The app's {@code build()} throws {@link IllegalStateException} for hint text with no hint, a field that a
 * component lacks, a record that its module hides, a default that does not convert, and a node type, component,
 * property or field that is given twice.
 *
 * <p>It is an immutable description, which any thread may use: each setting returns a copy. An app takes one, and a
 * second fails {@code build()}.
 */
public final class Exports implements Plugin {
    private final @Nullable PropertyHost<?> host;
    private final List<NodeType> nodeTypes;

    private Exports(@Nullable PropertyHost<?> host, List<NodeType> nodeTypes) {
        this.host = host;
        this.nodeTypes = nodeTypes;
    }

    /** Exports that are read from this host's nodes. */
    public static Exports of(PropertyHost<?> host) {
        return new Exports(requireNonNull(host, "The host is null. Use Exports.withoutHost() instead."), List.of());
    }

    /** Exports that only declare their requirements, as on a server that shares its components with a client. */
    public static Exports withoutHost() {
        return new Exports(null, List.of());
    }

    /** A copy that also has these node types. */
    public Exports with(NodeType... more) {
        return new Exports(
                host,
                Stream.concat(
                                nodeTypes.stream(),
                                Arrays.stream(more).map(type -> requireNonNull(type, "A node type is null.")))
                        .toList());
    }

    @Override
    public void addTo(App.Builder app) {
        // Filled in by build(), which is where users expect the errors of parts that do not fit together.
        Map<String, List<Recipe>> recipes = new HashMap<>();
        for (NodeType nodeType : nodeTypes) {
            for (Export export : nodeType.exports) {
                app.snapshotRules(rules -> rules.declare(export.defaults.getClass()));
                if (nodeType.owner != null && nodeType.owner.defaults.getClass() != export.defaults.getClass()) {
                    require(
                            app,
                            nodeType.owner.defaults.getClass(),
                            export.defaults.getClass(),
                            () -> requireNonNull(recipes.get(nodeType.name())));
                }
            }
        }
        if (host != null) {
            app.addPlugin(new BindingPlugin(host));
        }
        app.addObserver(Furnishing.Request.class, "heddle.host.export", system -> {
            nodeTypes.forEach(nodeType -> compile(nodeType, recipes));
            return Furnishing.observer(system, furnishing -> {
                if (host != null && !furnishing.isRestored()) {
                    furnish(host, furnishing, recipes);
                }
            });
        });
    }

    private static <R> void require(
            App.Builder app, Class<?> owner, Class<R> required, Supplier<List<Recipe>> recipes) {
        app.addRequirement(
                owner,
                required,
                () -> required.cast(recipes.get().stream()
                        .filter(recipe -> recipe.type() == required)
                        .findFirst()
                        .orElseThrow()
                        .defaultValue()));
    }

    private static void compile(NodeType nodeType, Map<String, List<Recipe>> recipes) {
        if (recipes.put(nodeType.name(), Recipe.allOf(nodeType)) != null) {
            throw new IllegalStateException(
                    "There are two node types named '" + nodeType.name() + "'. Merge them, or rename one.");
        }
    }

    private static <N> void furnish(PropertyHost<N> host, Furnishing furnishing, Map<String, List<Recipe>> recipes) {
        N node = NodeIndex.cast(furnishing.node());
        for (String nodeType : host.isAlive(node) ? host.typesOf(node) : List.<String>of()) {
            for (Recipe recipe : recipes.getOrDefault(nodeType, List.of())) {
                if (furnishing.lacks(recipe.type())) {
                    furnishing.offer(recipe.make(host, node));
                }
            }
        }
    }
}
