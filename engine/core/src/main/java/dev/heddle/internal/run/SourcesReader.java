package dev.heddle.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Sources;
import dev.heddle.internal.relation.Relation;
import dev.heddle.internal.types.Keys;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The one implementation of {@link Sources}. */
public final class SourcesReader implements Sources {
    private final Relation relation;
    private final Supplier<RunContext> user;

    /** Creates one. The function gives the context of the calling thread, and throws if that may not read now. */
    public SourcesReader(Relation relation, Supplier<RunContext> user) {
        this.relation = relation;
        this.user = user;
    }

    @Override
    public int count(Entity target) {
        var unused = user.get();
        return relation.count(Keys.idOf(target));
    }

    @Override
    public void forEach(Entity target, Consumer<? super Entity> action) {
        requireNonNull(action, "The action is null.");
        RunContext context = user.get();
        if (context.isDirect() && !context.isInParallelLoop()) {
            relation.sourcesOf(Keys.idOf(target)).forEach(action);
        } else {
            relation.forEach(Keys.idOf(target), action);
        }
    }

    @Override
    public List<Entity> of(Entity target) {
        var unused = user.get();
        return relation.sourcesOf(Keys.idOf(target));
    }
}
