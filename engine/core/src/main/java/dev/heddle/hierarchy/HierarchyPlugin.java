package dev.heddle.hierarchy;

import dev.heddle.OnDeadTarget;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.internal.frame.AppSettings;
import dev.heddle.internal.frame.BuiltInPlugin;
import dev.heddle.internal.relation.RelationField;

/**
 * Makes {@link Parent} a relation. Its sources are those that {@link Children} lists, since that component is what
 * programs read and files hold. The observers in {@link Links} keep it, and despawn leaves first.
 */
final class HierarchyPlugin implements Plugin, BuiltInPlugin {
    @Override
    public void addTo(App.Builder app) {
        Links.addTo(app);
    }

    @Override
    public void addTo(AppSettings settings) {
        settings.relations.add(RelationField.of(Parent.class, OnDeadTarget.DESPAWN)
                .get(0)
                .listedIn(new RelationField.Listing(
                        Children.class,
                        children -> ((Children) children).members,
                        (parent, children) -> Children.load(new Children.Saved(parent, children)))));
    }
}
