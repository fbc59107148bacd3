package dev.heddle.examples.host;

import dev.heddle.host.export.PropertyHost;
import dev.heddle.host.scene.SceneHost;
import dev.heddle.host.scene.TreeChanges;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformHost;
import dev.heddle.host.transform.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A host with a tree, properties and positions, but no physics or input. */
final class SpriteHost implements SceneHost<Sprite>, PropertyHost<Sprite>, TransformHost<Sprite> {
    private final Sprite root = new Sprite("root");
    private final List<Sprite> placed = new ArrayList<>();

    void setParent(Sprite sprite, @Nullable Sprite parent) {
        if (sprite.parent != null) {
            sprite.parent.children.remove(sprite);
        }
        if (parent != null) {
            parent.children.add(sprite);
        }
        sprite.parent = parent;
        placed.add(sprite);
    }

    @Override
    public void destroy(Sprite sprite) {
        List.copyOf(sprite.children).forEach(this::destroy);
        setParent(sprite, null);
        sprite.freed = true;
    }

    @Override
    public void pollTreeChanges(TreeChanges<Sprite> changes) {
        placed.forEach(changes::placed);
        placed.clear();
    }

    @Override
    public boolean isAlive(Sprite sprite) {
        return !sprite.freed;
    }

    @Override
    public String pathOf(Sprite sprite) {
        return (sprite.parent == null ? "" : pathOf(sprite.parent)) + "/" + sprite.name;
    }

    @Override
    public Sprite root() {
        return root;
    }

    @Override
    public @Nullable Sprite parentOf(Sprite sprite) {
        return sprite.parent;
    }

    @Override
    public List<Sprite> childrenOf(Sprite sprite) {
        return sprite.children;
    }

    @Override
    public String nameOf(Sprite sprite) {
        return sprite.name;
    }

    @Override
    public List<String> typesOf(Sprite sprite) {
        return sprite.types;
    }

    @Override
    public @Nullable Object propertyOf(Sprite sprite, String name) {
        return sprite.properties.get(name);
    }

    @Override
    public Transform transformOf(Sprite sprite) {
        return Transform.IDENTITY.withTranslation(new Vec3(sprite.x, sprite.y, 0));
    }

    @Override
    public void setTransform(Sprite sprite, Transform transform) {
        sprite.x = transform.translation().x();
        sprite.y = transform.translation().y();
    }
}
