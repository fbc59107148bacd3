package dev.heddle.host.export;

import static java.util.Objects.requireNonNull;

import dev.heddle.host.internal.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The components that a type of node gives its entity, and the properties that fill them. It is an immutable
 * description, which any thread may use: each setting returns a copy.
 */
public final class NodeType {
    private final String name;

    /** The component that requires all the others, if the type was declared from one. */
    final @Nullable Export owner;

    final List<Export> exports;

    private NodeType(String name, @Nullable Export owner, List<Export> exports) {
        this.name = name;
        this.owner = owner;
        this.exports = exports;
    }

    /**
     * Component first: a node type with the simple name of the component's class. The component <em>requires</em> those
     * that {@link #with} adds, so an entity that gets it with no node gets their defaults.
     */
    public static NodeType of(Export component) {
        requireNonNull(component, "The component is null.");
        return new NodeType(component.defaults.getClass().getSimpleName(), component, List.of(component));
    }

    /**
     * Node first: a type that the host has already. It declares no requirement.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    public static NodeType named(String name) {
        return new NodeType(Names.require(name, "a node type"), null, List.of());
    }

    /** A copy that also gives this component. */
    public NodeType with(Export component) {
        List<Export> more = new ArrayList<>(exports);
        more.add(requireNonNull(component, "The component is null."));
        return new NodeType(name, owner, List.copyOf(more));
    }

    /** The name that {@link PropertyHost#typesOf} gives for it. */
    public String name() {
        return name;
    }

    /**
     * The properties of all its components, in the order of their declaration. It needs no app and no host.
     *
     * @throws IllegalStateException for what would fail the app's {@code build()}; see {@link Exports}
     */
    public List<PropertyInfo> properties() {
        return Recipe.allOf(this).stream()
                .<PropertyInfo>flatMap(recipe -> recipe.fields().stream())
                .toList();
    }
}
